import type { Brief, TripConstraints } from "@tripmate/contracts";
import { formatDate, monthName } from "@tripmate/travel/calendar";
import { formatMoney } from "@tripmate/travel/money";

/** A trip before or after feedback. */
export interface Version {
  trip_constraints: TripConstraints;
  brief: Brief;
}

const SCOPES = { total: "", per_person: " per person", per_night: " a night" };

function budgetOf({ trip_constraints: { budget }, brief }: Version): string | null {
  if (!budget) return null;
  const daily = budget.scope === "per_night" && brief.budget_limit !== null;
  return formatMoney(budget.amount, brief.currency) + (daily ? " a day" : SCOPES[budget.scope]);
}

function startOf({ brief: { start_date, month } }: Version): string | null {
  if (start_date) return formatDate(start_date);
  return month ? monthName(month) : null;
}

const count = (number: number, unit: string) => `${number} ${unit}${number === 1 ? "" : "s"}`;

const FIELDS: Record<string, (version: Version) => string | null> = {
  "The origin": ({ trip_constraints }) => trip_constraints.origin?.name ?? null,
  "The start": startOf,
  "The length": ({ brief, trip_constraints }) => count(trip_constraints.days ?? brief.days, "day"),
  "The party": ({ brief }) => count(brief.travellers, "traveller"),
  "The budget": budgetOf,
  "The style": ({ brief }) => brief.style,
  "The purpose": ({ trip_constraints }) => trip_constraints.purpose,
};

function fieldChanges(before: Version, after: Version): string[] {
  return Object.entries(FIELDS).flatMap(([label, read]) => {
    const [was, now] = [read(before), read(after)];
    if (was === now) return [];
    return now === null
      ? `${label} is removed.`
      : `${label} is now ${now}${was ? `, not ${was}` : ""}.`;
  });
}

/** The sentence for each item that `list` gives after the feedback and not before it. */
function gained(
  before: Version,
  after: Version,
  list: (version: Version) => string[],
  say: (item: string) => string,
): string[] {
  return list(after)
    .filter((item) => !list(before).includes(item))
    .map(say);
}

function placesOf({ brief, trip_constraints }: Version): string[] {
  const unlocated = trip_constraints.destinations.filter(({ country }) => country === null);
  const stops = brief.stops.filter(
    ({ place }) => brief.kind === "itinerary" || place.kind !== "country",
  );
  return [...stops.map(({ place }) => place.name), ...unlocated.map(({ name }) => name)];
}

function sharesOf({ brief }: Version): string[] {
  const shares = brief.stops.map(({ place, days }) => `${place.name} ${count(days, "day")}`);
  return brief.kind === "itinerary" && shares.length > 1 ? [shares.join(", ")] : [];
}

/** What differs, in sentences. They come from the result, so they cannot claim more than it holds. */
export function describeChanges(before: Version, after: Version): string[] {
  const added = gained.bind(null, before, after);
  return [
    ...gained(after, before, placesOf, (name) => `${name} is dropped.`),
    ...added(placesOf, (name) => `${name} is added.`),
    ...fieldChanges(before, after),
    ...added(sharesOf, (shares) => `The stops are now: ${shares}.`),
    ...added(
      ({ brief }) => brief.wishes.stays.map(({ place, name }) => `${place} is to be ${name}`),
      (stay) => `The stay in ${stay}.`,
    ),
    ...added(
      ({ brief }) => brief.wishes.avoid,
      (name) => `Left out: ${name}.`,
    ),
    ...added(
      ({ brief }) => brief.wishes.include,
      (name) => `Asked for: ${name}.`,
    ),
    ...added(
      ({ trip_constraints }) => trip_constraints.preferences,
      (name) => `More weight is given to: ${name}.`,
    ),
    ...added(
      ({ brief }) => brief.wishes.notes,
      (note) => `Passed to the planner: "${note}".`,
    ),
  ];
}
