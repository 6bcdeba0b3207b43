// Random edits for any draft, and what must hold of the plan that they make.
import { PartOfDay, type Edit, type Leg, type Plan, type Stay } from "@tripmate/contracts";
import {
  activitiesIn,
  isRestaurant,
  stopsAfter,
  stopsIn,
  type DraftActivity,
} from "@tripmate/travel/edits/parts";
import fc from "fast-check";
import { expect } from "vitest";

const sightsIn = (plan: Plan) => activitiesIn(plan).filter(({ kind }) => kind === "sight");

const chosen = ({ alternatives, ...rest }: Leg | Stay) => rest;

function nightsEdits(draft: Plan): Edit[] {
  return stopsIn(draft).flatMap(({ place, nights }) =>
    [nights - 1, nights + 1, nights + 2]
      .filter((count) => count > (draft.assumptions.join().includes("starts early") ? 1 : 0))
      .map((count) => ({ kind: "nights" as const, place, nights: count })),
  );
}

/** By kind, so that each is drawn as often as the others. */
function otherEdits(draft: Plan, nights: readonly Edit[]): Edit[][] {
  const stops = stopsAfter(draft, nights);
  const moves = sightsIn(draft).flatMap(({ name, place }) => {
    const { first_day = 1, days = 0 } = stops.find((stop) => stop.place === place) ?? {};
    return Array.from({ length: days }, (_, at) => ({
      ...{ kind: "move" as const, name, place },
      day: first_day + at,
    }));
  });
  const kinds: Edit[][] = [
    draft.flights.flatMap(({ from, to, alternatives = [] }) =>
      alternatives.map(({ name }) => ({ kind: "journey", from, to, name })),
    ),
    draft.stays.flatMap(({ place, alternatives = [] }) =>
      alternatives.map(({ name }) => ({ kind: "stay", place, name })),
    ),
    activitiesIn(draft)
      .filter((one) => one.kind === "sight" || isRestaurant(one))
      .map(({ name, place }) => ({ kind: "remove", name, place })),
    moves,
    moves.flatMap((move) => PartOfDay.options.map((part) => ({ ...move, part }))),
  ];
  return kinds.filter((edits) => edits.length > 0);
}

export function editsFor(draft: Plan): fc.Arbitrary<Edit[]> {
  const someNights = fc.array(fc.constantFrom(...nightsEdits(draft)), {
    minLength: 1,
    maxLength: 2,
  });
  return fc.oneof(fc.constant([]), fc.constant([]), someNights).chain((nights) => {
    const kinds = otherEdits(draft, nights).map((edits) => fc.constantFrom(...edits));
    const others = fc.array(fc.oneof(...kinds), {
      minLength: nights.length > 0 ? 0 : 1,
      maxLength: 4,
    });
    return others.map((edits) => [...nights, ...edits]);
  });
}

/** Reads the plan itself, and none of what it says about its requirements. */
export function isCarriedOut(edit: Edit, plan: Plan): boolean {
  const meant = (one: DraftActivity) =>
    "name" in edit && "place" in edit && one.name === edit.name && one.place === edit.place;
  switch (edit.kind) {
    case "journey": {
      const leg = plan.flights.find(({ from, to }) => from === edit.from && to === edit.to);
      const way = leg?.mode === "flight" ? "air" : (leg?.by ?? "road or rail");
      return (leg?.name ?? `By ${way}`) === edit.name;
    }
    case "stay":
      return plan.stays.some(({ place, name }) => place === edit.place && name === edit.name);
    case "move":
      return sightsIn(plan)
        .filter(meant)
        .some(({ day, time = edit.part }) => day === edit.day && (edit.part ?? time) === time);
    case "remove":
      return !activitiesIn(plan).some(meant);
    case "nights":
      return plan.stays.some(({ place, nights }) => place === edit.place && nights === edit.nights);
  }
}

/** With other nights, what is booked by the date may change from the first such stop on. */
export function expectRestUnchanged(draft: Plan, plan: Plan, edits: readonly Edit[]): void {
  const stops = stopsIn(draft);
  const resized = edits.flatMap((edit) => (edit.kind === "nights" ? edit.place : []));
  const redated = stops.find(({ place }) => resized.includes(place))?.first_day ?? Infinity;
  const journeys = edits.filter((edit) => edit.kind === "journey");
  const isPicked = (place: string) =>
    edits.some((one) => one.kind === "stay" && one.place === place);
  const isRetimed = (place: string) => journeys.some(({ from, to }) => [from, to].includes(place));

  const lengthsOf = (of: Plan) =>
    stopsIn(of).map(({ place, days }) => [place, resized.includes(place) ? null : days]);
  expect(lengthsOf(plan)).toEqual(lengthsOf(draft));
  expect(plan.days[0]?.date).toBe(draft.days[0]?.date);
  expect(plan.budget?.style).toBe(draft.budget?.style);

  const legsOf = ({ flights }: Plan) =>
    flights
      .filter((_, at) => (draft.flights[at]?.day ?? 0) <= redated)
      .filter((leg) => !isRetimed(leg.from) && !isRetimed(leg.to));
  expect(legsOf(plan).map(chosen)).toEqual(legsOf(draft).map(chosen));

  const staysOf = ({ stays }: Plan) => stays.filter(({ place }) => !isPicked(place));
  for (const stay of staysOf(draft).filter(({ place }) => !isRetimed(place))) {
    const now = plan.stays.find(({ place }) => place === stay.place);
    if (stay.first_day < redated) expect(now && chosen(now)).toEqual(chosen(stay));
    else if (!stay.option_id || now?.option_id) expect(now?.name).toBe(stay.name);
  }

  const named = edits.flatMap((edit) =>
    edit.kind === "move" || edit.kind === "remove" ? edit.name : [],
  );
  const targets = edits.flatMap((edit) => (edit.kind === "move" ? edit.day : []));
  const placesOn = (day: number) => activitiesIn(draft).filter((one) => one.day === day);
  for (const { day } of draft.days.slice(0, redated - 1)) {
    if (placesOn(day).some(({ place }) => isRetimed(place))) continue;
    const restOf = (of: Plan) =>
      sightsIn(of).flatMap((one) => (one.day === day && !named.includes(one.name) ? one.name : []));
    expect(restOf(plan).sort()).toEqual(restOf(draft).sort());

    const isTouched =
      targets.includes(day) || placesOn(day).some(({ name }) => named.includes(name));
    if (!isTouched && edits.every(({ kind }) => kind === "move" || kind === "remove")) {
      expect(plan.days[day - 1]).toEqual(draft.days[day - 1]);
    }
  }
}
