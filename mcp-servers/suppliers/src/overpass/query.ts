// Queries in Overpass QL. Only two numbers come from the caller.
import type { Coordinates } from "@tripmate/contracts";

export const QUERY_SECONDS = 20;
/** A quarter of the default. A server admits a modest query sooner. */
const QUERY_BYTES = 128 * 1024 * 1024;
const KM_PER_DEGREE = 111.2;

const TOURISM = '["tourism"~"^(attraction|museum|gallery|zoo|aquarium|theme_park|viewpoint)$"]';
const HISTORIC = '["historic"~"^(castle|palace|fort|monument|archaeological_site|ruins)$"]';
const EATING = '["amenity"~"^(restaurant|cafe)$"]';

// A limit keeps the first by type and id, so each type has its own: the great sights are areas.
const SIGHTS = `(nwr${TOURISM}["name"];nwr${HISTORIC}["name"];)->.sights;
(nwr.sights["wikidata"];nwr.sights["wikipedia"];)->.notable;
node.notable;out center 200;
way.notable;out tags center 400;
relation.notable;out tags center 200;
nwr.sights[!"wikidata"][!"wikipedia"];out center 100;`;

const RESTAURANTS = `nwr${EATING}["name"]->.eating;
nwr.eating["opening_hours"];out center 600;
nwr.eating[!"opening_hours"];out center 100;`;

const SEARCHES = {
  sight: { statements: SIGHTS, reachKm: 7 },
  restaurant: { statements: RESTAURANTS, reachKm: 2 },
};
export type Kind = keyof typeof SEARCHES;

/** South, west, north and east, cut short at the poles and the date line. */
function boxAround({ latitude, longitude }: Coordinates, km: number): string {
  const tall = km / KM_PER_DEGREE;
  const wide = Math.min(1, tall / Math.abs(Math.cos((latitude * Math.PI) / 180)));
  const within = (limit: number, degrees: number) =>
    Math.max(-limit, Math.min(limit, degrees)).toFixed(4);
  return [
    within(90, latitude - tall),
    within(180, longitude - wide),
    within(90, latitude + tall),
    within(180, longitude + wide),
  ].join(",");
}

export function queryFor(kind: Kind, centre: Coordinates): string {
  const { statements, reachKm } = SEARCHES[kind];
  const limits = `[timeout:${QUERY_SECONDS}][maxsize:${QUERY_BYTES}]`;
  return `[out:json]${limits}[bbox:${boxAround(centre, reachKm)}];\n${statements}`;
}
