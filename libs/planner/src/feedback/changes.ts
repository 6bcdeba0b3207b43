import type { Brief, TripConstraints } from "@tripmate/contracts";
import { formatDate, monthName } from "@tripmate/travel/calendar";
import { formatMoney } from "@tripmate/travel/money";
import { counted } from "@tripmate/travel/render/text";
import { hasDailyBudget } from "../brief/money.ts";

/** A trip before or after feedback. */
export interface Version {
  trip_constraints: TripConstraints;
  brief: Brief;
}

const SCOPES = { total: "", per_person: " per person", per_night: " a night" };

function describeBudget({ trip_constraints, brief }: Version): string | null {
  const { budget } = trip_constraints;
  if (!budget) return null;
  const scope = hasDailyBudget(trip_constraints, brief) ? " a day" : SCOPES[budget.scope];
  return formatMoney(budget.amount, brief.currency) + scope;
}

function describeStart({ brief: { start_date, month } }: Version): string | null {
  if (start_date) return formatDate(start_date);
  return month ? monthName(month) : null;
}

const FIELDS: Record<string, (version: Version) => string | null> = {
  "The origin": ({ trip_constraints }) => trip_constraints.origin?.name ?? null,
  "The start": describeStart,
  "The length": ({ brief, trip_constraints }) =>
    counted(trip_constraints.days ?? brief.days, "day"),
  "The party": ({ brief }) => counted(brief.travellers, "traveller"),
  "The budget": describeBudget,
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

/** The items that `list` gives for one version and not for the other. */
function onlyIn(version: Version, other: Version, list: (of: Version) => string[]): string[] {
  return list(version).filter((item) => !list(other).includes(item));
}

function placesOf({ brief, trip_constraints }: Version): string[] {
  const unlocated = trip_constraints.destinations.filter(({ country }) => country === null);
  const stops = brief.stops.filter(
    ({ place }) => brief.kind === "itinerary" || place.kind !== "country",
  );
  return [...stops.map(({ place }) => place.name), ...unlocated.map(({ name }) => name)];
}

function sharesOf({ brief }: Version): string[] {
  const shares = brief.stops.map(({ place, days }) => `${place.name} ${counted(days, "day")}`);
  return brief.kind === "itinerary" && shares.length > 1 ? [shares.join(", ")] : [];
}

function staysOf({ brief }: Version): string[] {
  return brief.wishes.stays.map(({ place, name }) => `${place} is to be ${name}`);
}

/** What differs, in sentences. They come from the result, so they claim no more than it holds. */
export function describeChanges(before: Version, after: Version): string[] {
  const added = (list: (of: Version) => string[]) => onlyIn(after, before, list);
  const preferences = added(({ trip_constraints }) => trip_constraints.preferences);
  return [
    ...onlyIn(before, after, placesOf).map((name) => `${name} is dropped.`),
    ...added(placesOf).map((name) => `${name} is added.`),
    ...fieldChanges(before, after),
    ...added(sharesOf).map((shares) => `The stops are now: ${shares}.`),
    ...added(staysOf).map((stay) => `The stay in ${stay}.`),
    ...added(({ brief }) => brief.wishes.avoid).map((name) => `Left out: ${name}.`),
    ...added(({ brief }) => brief.wishes.include).map((name) => `Asked for: ${name}.`),
    ...preferences.map((name) => `More weight is given to: ${name}.`),
    ...added(({ brief }) => brief.wishes.notes).map((note) => `Passed to the planner: "${note}".`),
  ];
}
