import type { Activity, Leg, Offer } from "@tripmate/contracts";
import { sameName, unspacedKey } from "../names.ts";
import { sightsOn } from "../sights.ts";
import type { Rule, Subject } from "./check.ts";

function visits({ plan }: Subject): (Activity & { day: number; place: string })[] {
  return plan.days.flatMap(({ day, place, activities }) =>
    sightsOn({ activities }).map((sight) => ({ ...sight, day, place: sight.place ?? place })),
  );
}

function knownSights({ findings }: Subject) {
  const places = findings.itinerary_agent?.places ?? [];
  return places.flatMap(({ place, sights }) => sights.map((sight) => ({ ...sight, place })));
}

/** Two towns may each have an "Old Town", so a repeat is the same name in the same place. */
export const noRepeatedSights: Rule = (subject) => ({
  problems: visits(subject).flatMap((visit, index, all) => {
    const earlier = all
      .slice(0, index)
      .find(({ name, place }) => place === visit.place && sameName(name, visit.name));
    return earlier ? `${visit.name} is on day ${earlier.day} and again on day ${visit.day}.` : [];
  }),
  passed: "No sight comes twice.",
});

export const sightsInPlace: Rule = (subject) => {
  const known = knownSights(subject);
  const problems = visits(subject).flatMap(({ name, day, place }) => {
    const homes = known.filter((sight) => sameName(sight.name, name)).map((sight) => sight.place);
    const [home] = homes;
    return home === undefined || homes.includes(place)
      ? []
      : `${name} is in ${home}, but day ${day} is in ${place}.`;
  });
  return { problems, passed: "Each known sight is in its day's place." };
};

function legIsFound(leg: Leg, { findings: { flight_agent: found } }: Subject): boolean {
  const legs = found?.legs ?? [];
  const airports = [
    ...(found?.gateways ?? []).map(({ airport }) => airport),
    ...legs.flatMap(({ from_airport, to_airport }) => [from_airport, to_airport]),
  ].map((airport) => airport?.iata);
  return (
    [leg.from_airport, leg.to_airport].every((end) => !end || airports.includes(end.iata)) &&
    leg.airlines.every((airline) => legs.some(({ airlines }) => airlines.includes(airline)))
  );
}

type Named = Pick<Activity, "name" | "url" | "source">;
type Found = Pick<Offer, "name"> & { url?: string | null | undefined };

function untraced(entries: readonly Named[], found: readonly Found[]): string[] {
  const names = new Set(found.map(({ name }) => unspacedKey(name)));
  const links = new Set(found.map(({ name, url }) => `${unspacedKey(name)} ${url ?? ""}`));
  return entries.flatMap(({ name, url, source }) => {
    if (source && !names.has(unspacedKey(name))) {
      return `${name} comes from no known source.`;
    }
    return url === null || links.has(`${unspacedKey(name)} ${url}`)
      ? []
      : `The link for ${name} comes from no known source.`;
  });
}

/** A name with no source is shown as unverified, which passes. A link must always be found. */
export const traceable: Rule = (subject) => {
  const { plan, findings } = subject;
  const sights = knownSights(subject).map(({ name, url, offer }) => ({
    name,
    url: offer?.url ?? url,
  }));
  const restaurants = (findings.itinerary_agent?.places ?? []).flatMap(
    (one) => one.restaurants ?? [],
  );
  const meals = plan.days.flatMap(({ activities }) => activities.filter(({ meal }) => meal));
  const stays = findings.hotel_agent?.searches?.flatMap(({ offers }) => offers) ?? [];
  const journeys = findings.flight_agent?.searches?.flatMap(({ offers }) => offers) ?? [];
  const fares = plan.flights.flatMap(({ name, url = null, source }) =>
    name ? { name, url, source } : [],
  );
  return {
    problems: [
      ...untraced(plan.stays, [...(findings.hotel_agent?.options ?? []), ...stays]),
      ...untraced(visits(subject), sights),
      ...untraced(meals, restaurants),
      ...untraced(fares, journeys),
      ...plan.flights
        .filter((leg) => !legIsFound(leg, subject))
        .map(
          ({ from, to }) =>
            `An airline or airport from ${from} to ${to} comes from no known source.`,
        ),
    ],
    passed: "Every stay, sight, meal, journey and link has a source or is marked unverified.",
  };
};
