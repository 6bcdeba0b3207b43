import type { Place, Requirement, RequirementOf } from "@tripmate/contracts";
import { daysBetween } from "@tripmate/travel/calendar";
import { isBusiness } from "@tripmate/travel/business";
import { contains } from "@tripmate/travel/places";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { sum } from "@tripmate/travel/sum";

export type AskedStop = RequirementOf<"stop">;

/** What a list of requirements comes to. Null stands for what they leave open. */
export interface Outline {
  requirements: readonly Requirement[];
  origin: Place | null;
  destinations: AskedStop[];
  start: string | null;
  end: string | null;
  month: number | null;
  days: number | null;
  travellers: number | null;
  budget: RequirementOf<"budget"> | null;
  business: boolean;
}

/** With fewer days than this, a country and one place in it are a trip to that place. */
const DAYS_TO_TOUR = 7;
/** If the place has a length of its own, this many days beyond it go to the rest of the country. */
const SPARE_DAYS_TO_TOUR = 2;

/**
 * Leaves out an area that only introduces its places: "Italy: Rome and Florence". A place where the
 * trip is said to start or end is only one end of a tour: "Rajasthan, starting in Jaipur".
 */
function destinationsAmong(requirements: readonly Requirement[], days: number | null): AskedStop[] {
  const stops = allOf(requirements, "stop");
  const ends = allOf(requirements, "order").flatMap(({ names, anchor }) => (anchor ? names : []));
  const named = stops.filter(({ within }) => !stops.some(({ name }) => name === within));
  return named.filter(({ place: area, stay }, index) => {
    if (!area) return named.every(({ place }) => !place);
    const inside = named.filter(({ place }) => place && contains(area, place));
    const [only] = inside;
    if (!only) return true;
    const daysInArea = stay?.count ?? days ?? 0;
    const namesOnlyEnds = inside.every(({ name }) => ends.includes(name));
    if (namesOnlyEnds && daysInArea >= DAYS_TO_TOUR) return true;
    if (inside.length > 1) return false;
    if (area.kind === "region") return stay !== null || named.indexOf(only) < index;
    if (!only.stay) return daysInArea >= DAYS_TO_TOUR;
    return daysInArea - only.stay.count >= SPARE_DAYS_TO_TOUR;
  });
}

/** The trip's length if every stop has its own. */
export function daysOfStays(stops: readonly AskedStop[]): number | null {
  if (stops.length === 0 || stops.some(({ stay }) => !stay)) return null;
  const total = sum(stops.map(({ stay }) => stay?.count ?? 0));
  const endsWithNight = stops.at(-1)?.stay?.unit === "nights";
  return endsWithNight ? total + 1 : total;
}

export function outlineOf(requirements: readonly Requirement[]): Outline {
  const { start = null, end = null, month = null } = lastOf(requirements, "dates") ?? {};
  const stated =
    start && end ? daysBetween(start, end) + 1 : (lastOf(requirements, "length")?.days ?? null);
  const destinations = destinationsAmong(requirements, stated);
  const purposes = [...allOf(requirements, "purpose"), ...allOf(requirements, "event")];
  const isForWork = ({ name, kind, source }: (typeof purposes)[number]) =>
    isBusiness(name) && (kind === "purpose" || source === "request");
  return {
    requirements,
    origin: lastOf(requirements, "origin")?.place ?? null,
    destinations,
    start,
    end,
    month,
    days: stated ?? daysOfStays(destinations),
    travellers: lastOf(requirements, "party")?.travellers ?? null,
    budget: lastOf(requirements, "budget") ?? null,
    business: purposes.some(isForWork) && !purposes.some(({ name }) => name === "leisure"),
  };
}
