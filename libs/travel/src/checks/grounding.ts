import type { Activity, Leg } from "@tripmate/contracts";
import { sameName } from "../names.ts";
import { sightsOn } from "../sights.ts";
import type { Rule, Subject } from "./check.ts";

function visits({ plan }: Subject): (Activity & { day: number; place: string })[] {
  return plan.days.flatMap(({ day, place, activities }) =>
    sightsOn({ activities }).map((sight) => ({ ...sight, day, place })),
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

/** A name with no source is shown as unverified, which passes. A link must always be found. */
export const traceable: Rule = (subject) => {
  const { plan, findings } = subject;
  type Named = Pick<Activity, "name" | "url" | "source">;
  const untraced = (entries: Named[], found: Named[]): string[] =>
    entries.flatMap(({ name, url, source }) => {
      const matches = found.filter((finding) => sameName(finding.name, name));
      if (source && matches.length === 0) return `${name} is in no finding, and is not marked so.`;
      const linkFound = url === null || matches.some((finding) => finding.url === url);
      return linkFound ? [] : `The link for ${name} is in no finding.`;
    });
  return {
    problems: [
      ...untraced(plan.stays, findings.hotel_agent?.options ?? []),
      ...untraced(visits(subject), knownSights(subject)),
      ...plan.flights
        .filter((leg) => !legIsFound(leg, subject))
        .map(({ from, to }) => `An airline or airport from ${from} to ${to} is in no finding.`),
    ],
    passed: "Every stay, sight, flight and link is from a finding or marked unverified.",
  };
};
