import type { Brief, Requirement, TripConstraints, TripState } from "@tripmate/contracts";
import { formatDate, monthName } from "@tripmate/travel/calendar";
import { isByHand } from "@tripmate/travel/edits/in-force";
import { asChange } from "@tripmate/travel/edits/words";
import { eventTitle } from "@tripmate/travel/events";
import { formatMoney } from "@tripmate/travel/money";
import { mentions } from "@tripmate/travel/names";
import { counted } from "@tripmate/travel/render/text";
import { subjectOf, cabinName, lastOf } from "@tripmate/travel/requirements";
import { keyOf } from "../apply/merge.ts";

/** A trip before or after feedback. */
export interface Version {
  trip_constraints: TripConstraints;
  brief: Brief;
}

const ROOM_TYPES = { entire: "a whole home", private: "a private room", shared: "a shared room" };
const SCOPES = { total: "", per_person: " per person", per_night: " a night" };

function describeBudget({ brief }: Version): string | null {
  const budget = lastOf(brief.requirements, "budget");
  if (!budget) return null;
  return (
    formatMoney(budget.amount, brief.currency) + (budget.daily ? " a day" : SCOPES[budget.scope])
  );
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
  const shares = brief.stops.map(
    ({ place, nights }) => `${place.name} ${counted(nights, "night")}`,
  );
  return brief.kind === "itinerary" && shares.length > 1
    ? [`The stops are now: ${shares.join(", ")}.`]
    : [];
}

/** What a requirement that no field of the brief shows is to do to the draft, if anything. */
function effectOf(one: Requirement, { selected_agents, plan }: TripState): string | null {
  switch (one.kind) {
    case "avoid":
      return one.place ? null : `Left out: ${one.name}.`;
    case "sight":
      return `Asked for: ${one.name}${one.day ? `, on day ${one.day}` : ""}${one.part ? `, in the ${one.part}` : ""}.`;
    case "stay": {
      const stop = one.stop ?? plan?.stays.find(({ place }) => mentions(one.name, place))?.place;
      return `The stay${stop ? ` in ${stop}` : ""} is to be ${one.name}.`;
    }
    case "hotel_class":
      return `The stays are to be ${one.stars ? `${one.stars}-star` : one.style}.`;
    case "room_type":
      return `Each stay is ${one.wanted === false ? "not " : ""}to be ${ROOM_TYPES[one.room_type]}.`;
    case "must_allow":
      return `The stays are to allow ${one.name}.`;
    case "cuisine":
      return `At least one meal is to be ${one.name}.`;
    case "party":
      return one.child_ages.length > 0
        ? `The children's ages are: ${one.child_ages.join(", ")}.`
        : null;
    case "rooms":
      return `The party is to have ${counted(one.count, "room")}.`;
    case "cabin":
      return `Flights are to be in ${cabinName(one.cabin)}.`;
    case "mode":
      return `Travel is ${one.wanted ? "" : "not "}to be by ${one.mode}.`;
    case "booked":
      return `The ${one.what} are taken as booked.`;
    case "budget_excludes":
      return `The budget now leaves out ${one.cost}.`;
    case "arrival":
    case "departure":
      return `The ${one.kind} is at ${one.time}.`;
    case "event":
      return `Time is kept for: ${eventTitle(one)}.`;
    case "need":
      return `The plan is to allow for: ${one.name}.`;
    case "interest":
      return `More weight is given to: ${one.name}.`;
    case "pace":
      return `The pace is to be ${one.pace}.`;
    case "light_day":
      return `Day ${one.day} is to be ${one.hours > 0 ? "lighter" : "free"}.`;
    case "section":
      return selected_agents.includes(one.agent)
        ? null
        : `The plan now has its ${subjectOf(one.agent)} details.`;
    case "wish":
      return `Passed to the planner: "${one.quote}".`;
    default:
      return null;
  }
}

/** The requirements that have ended with nothing of their kind in their place. */
function waived(before: Version, after: Version): string[] {
  const now = after.brief.requirements;
  const sentences = before.brief.requirements.flatMap((old) => {
    const isKept = now.some((one) => keyOf(one) === keyOf(old));
    if (old.kind === "room_type") return lastOf(now, old.kind) ? [] : "Any type of room will do.";
    if (old.kind === "must_allow" && !isKept) return `The stays need not allow ${old.name}.`;
    return old.kind === "cuisine" && !isKept ? `No meal need be ${old.name}.` : [];
  });
  return [...new Set(sentences)];
}

/** What other nights bring with them: the trip's length, and a stop that loses its own. */
const followsFromNights = (one: Requirement) =>
  one.kind === "length" || (one.kind === "stop" && !one.stay);

/** What differs between two versions, in sentences. None means that the draft would be the same. */
export function describeChanges(before: Version, after: Version, state: TripState): string[] {
  const effectsIn = ({ brief }: Version) =>
    brief.requirements.flatMap((one) => (isByHand(one) ? [] : (effectOf(one, state) ?? [])));
  const added = after.brief.requirements.filter((one) => !before.brief.requirements.includes(one));
  const edits = added.filter((one) => isByHand(one) && !followsFromNights(one));
  const isOnlyEdited = edits.length > 0 && !added.some(({ source }) => source === "feedback");
  const located = after.brief.stops.map(({ place }) => place.name);
  return [
    ...edits.map(({ quote }) => asChange(quote)),
    ...onlyIn(before, after, placesOf).map((name) => `${name} is dropped.`),
    ...onlyIn(after, before, placesOf)
      .filter((name) => located.includes(name))
      .map((name) => `${name} is added.`),
    ...fieldChanges(before, after),
    ...(isOnlyEdited ? [] : onlyIn(after, before, sharesOf)),
    ...onlyIn(after, before, effectsIn),
    ...waived(before, after),
  ];
}
