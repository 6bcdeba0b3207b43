import type { Coordinates } from "@tripmate/contracts";
import { distanceKm, pathKm } from "../geo.ts";
import { sameName } from "../names.ts";
import type { Rule } from "./check.ts";

/** A route doubles back when it is this much longer than always going to the nearest stop. */
const DETOUR = { factor: 1.5, km: 500 };

export const destinationsVisited: Rule = ({ plan, brief, requested }) => {
  const visited = brief.stops.filter(({ place }) => plan.days.some((d) => d.place === place.name));
  const served = visited.flatMap(({ destination, place }) => [
    destination,
    place.name,
    place.country_name,
    place.region ?? "",
  ]);
  const wanted = new Set([...requested, ...brief.stops.map(({ place }) => place.name)]);
  return {
    problems: [...wanted]
      .filter((name) => !served.some((place) => sameName(place, name)))
      .map((name) => `No day is spent in ${name}.`),
    passed: "Every destination is visited.",
  };
};

function nearestFirst(start: Coordinates, points: readonly Coordinates[]): Coordinates[] {
  const [next, ...rest] = points.toSorted((a, b) => distanceKm(start, a) - distanceKm(start, b));
  return next ? [start, ...nearestFirst(next, rest)] : [start];
}

export const routeOrder: Rule = ({ plan, brief }) => {
  const changesPlace = (name: string, index: number, names: string[]) => name !== names[index - 1];
  const taken = plan.days.map(({ place }) => place).filter(changesPlace);
  const meant = brief.stops
    .map(({ place }) => place.name)
    .filter((name) => taken.includes(name))
    .filter(changesPlace);
  const problems = [];
  if (taken.join() !== meant.join()) {
    problems.push(`The days go ${taken.join(" → ")}, but the route is ${meant.join(" → ")}.`);
  }
  const home = brief.origin ? [brief.origin] : [];
  const [start, ...rest] = [...home, ...brief.stops.map(({ place }) => place)];
  if (start) {
    const km = pathKm([start, ...rest, ...home]);
    const shorterKm = pathKm([...nearestFirst(start, rest), ...home]);
    if (km > shorterKm * DETOUR.factor + DETOUR.km) {
      problems.push(
        `The route doubles back: another order saves ${Math.round(km - shorterKm)} km.`,
      );
    }
  }
  return { problems, passed: "The stops follow one another without a long detour." };
};
