// Finds what each edit names in a draft. It needs no planner, so the API can refuse at once.
import {
  TRIP_LIMITS,
  type Alternative,
  type Edit,
  type EditOf,
  type Plan,
  type TripState,
} from "@tripmate/contracts";
import { wayOf } from "../journey-times.ts";
import { findNamed, mentions, sameName } from "../names.ts";
import { counted, listed } from "../render/text.ts";
import { sum } from "../sum.ts";
import {
  activitiesIn,
  isRestaurant,
  lastDayAt,
  stopsAfter,
  stopsIn,
  targetOf,
  type DraftActivity,
} from "./parts.ts";
import { nameOfWay } from "./words.ts";

type Drafted = Pick<TripState, "brief" | "findings"> & { plan: Plan };

/** An edit in the draft's own spelling and with all of its fields, or why there is none. */
type Located<Own extends Edit = Edit> = Own | string;

export interface EditFault {
  /** Its position in the list. */
  index: number;
  detail: string;
}

const noStop = (place: string, plan: Plan) =>
  `The draft has no stop called "${place}". It stops in ${listed(stopsIn(plan).map((stop) => stop.place))}.`;

function takeAlternative<Own extends EditOf<"journey" | "stay">>(
  edit: Own,
  chosen: { name: string; alternatives?: Alternative[] | undefined },
  what: string,
): Located<Own> {
  const { alternatives = [] } = chosen;
  const meant = alternatives.filter(
    ({ name, option_id }) =>
      sameName(name, edit.name) && (edit.option_id ?? option_id) === option_id,
  );
  const [found] = meant;
  if (found && (meant.length === 1 || edit.option_id || !found.option_id)) {
    return { ...edit, name: found.name, ...(found.option_id && { option_id: found.option_id }) };
  }
  if (found) return `Two alternatives for ${what} are called "${found.name}". Give an option_id.`;
  if (sameName(chosen.name, edit.name)) {
    return `The draft has "${chosen.name}" for ${what} already.`;
  }
  const others = listed(alternatives.map(({ name }) => `"${name}"`)) || "none";
  const id = edit.option_id ? ` with the id "${edit.option_id}"` : "";
  return `"${edit.name}"${id} is not an alternative for ${what}. The draft has ${others}.`;
}

function locateJourney(edit: EditOf<"journey">, plan: Plan): Located {
  const leg = plan.flights.find(
    ({ from, to }) => sameName(from, edit.from) && sameName(to, edit.to),
  );
  if (!leg) return `The draft has no journey from "${edit.from}" to "${edit.to}".`;
  const { from, to, name = nameOfWay(wayOf(leg)) } = leg;
  return takeAlternative(
    { ...edit, from, to },
    { ...leg, name },
    `the journey from ${from} to ${to}`,
  );
}

function locateStay(edit: EditOf<"stay">, plan: Plan): Located {
  const stay = plan.stays.find(({ place }) => sameName(place, edit.place));
  if (!stay) return `The draft has no stay in "${edit.place}".`;
  return takeAlternative({ ...edit, place: stay.place }, stay, `the stay in ${stay.place}`);
}

function locateNights(edit: EditOf<"nights">, { plan, brief }: Drafted): Located {
  const stop = stopsIn(plan).find(({ place }) => sameName(place, edit.place));
  if (!stop) return noStop(edit.place, plan);
  const { place, nights, first_day, days } = stop;
  if (edit.nights === nights) {
    return `The draft has ${counted(nights, "night")} in ${place} already.`;
  }
  const early = first_day === 1 ? (brief?.days_early ?? 0) : 0;
  if (days + edit.nights - nights <= early) {
    return `${place} needs more than ${counted(edit.nights, "night")}, since the trip starts early to be in time.`;
  }
  return { ...edit, place };
}

type Nameable = Pick<DraftActivity, "name" | "place" | "kind" | "option_id">;

/** Other nights bring other sights and restaurants, which the same list may then edit. */
function nameableIn({ plan, findings }: Drafted, nights: readonly Edit[]): Nameable[] {
  const planned = activitiesIn(plan);
  const known = nights.length > 0 ? (findings.itinerary_agent?.places ?? []) : [];
  const spare = known.flatMap(({ place, sights, restaurants = [] }): Nameable[] => [
    ...sights.map(({ name }) => ({ name, place, kind: "sight" as const })),
    ...restaurants.map(({ name, id }) => ({ name, place, kind: "meal" as const, option_id: id })),
  ]);
  const stops = stopsIn(plan).map(({ place }) => place);
  return [...planned, ...spare.filter(({ place }) => stops.includes(place))];
}

function findActivity(edit: EditOf<"move" | "remove">, nameable: readonly Nameable[]) {
  const here = nameable.filter(({ place }) => sameName(place, edit.place ?? place));
  const editable = here.filter((one) => one.kind === "sight" || isRestaurant(one));
  const meant = editable.filter(({ name }) => sameName(name, edit.name));
  const places = [...new Set(meant.map(({ place }) => place))];
  if (places.length > 1) return `"${edit.name}" is in ${listed(places)}. Give its place.`;
  if (meant[0]) return meant[0];
  if (here.some(({ name }) => sameName(name, edit.name))) {
    return `"${edit.name}" is not a sight or a restaurant, so it cannot be edited by hand.`;
  }
  const near =
    findNamed(editable, edit.name) ?? editable.find(({ name }) => mentions(edit.name, name));
  const where = edit.place ? ` in "${edit.place}"` : "";
  return `The draft has no activity called "${edit.name}"${where}.${near ? ` It has "${near.name}".` : ""}`;
}

function locateActivity(
  edit: EditOf<"move" | "remove">,
  drafted: Drafted,
  nights: readonly Edit[],
): Located {
  const found = findActivity(edit, nameableIn(drafted, nights));
  if (typeof found === "string") return found;
  const { name, place } = found;
  if (edit.kind === "remove") return { ...edit, name, place };
  if (found.kind !== "sight") return `${name} is a restaurant, which can be removed but not moved.`;
  const stops = stopsAfter(drafted.plan, nights);
  const there = stops.find((stop) => edit.day <= lastDayAt(stop));
  if (!there) return `${name} cannot move to day ${edit.day}: the trip has no such day.`;
  if (there.place !== place) {
    return `${name} is in ${place}, and day ${edit.day} is spent in ${there.place}.`;
  }
  return { ...edit, name, place };
}

/** The edits that stand, or else a sentence for each one that the draft cannot take. */
export function locateEdits(
  edits: readonly Edit[],
  drafted: Drafted,
): { edits: Edit[] } | { faults: EditFault[] } {
  const { plan } = drafted;
  if (plan.kind === "answer") {
    return { faults: [{ index: 0, detail: "An answer has no days, stays or journeys to edit." }] };
  }
  const nights = edits
    .map((edit) => (edit.kind === "nights" ? locateNights(edit, drafted) : ""))
    .filter((edit) => typeof edit !== "string");
  const length = sum(stopsAfter(plan, nights).map(({ days }) => days));

  function locate(edit: Edit): Located {
    if (edit.kind === "journey") return locateJourney(edit, plan);
    if (edit.kind === "stay") return locateStay(edit, plan);
    if (edit.kind !== "nights") return locateActivity(edit, drafted, nights);
    return length > TRIP_LIMITS.days
      ? `A plan covers at most ${TRIP_LIMITS.days} days, and these nights make it ${length}.`
      : locateNights(edit, drafted);
  }

  const located = edits.map(locate);
  const faults = located.flatMap((detail, index) =>
    typeof detail === "string" ? [{ index, detail }] : [],
  );
  if (faults.length > 0) return { faults };
  const found = located.filter((edit) => typeof edit !== "string");
  return { edits: [...new Map(found.map((edit) => [targetOf(edit), edit])).values()] };
}
