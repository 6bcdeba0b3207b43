// What an approver has seen stays as it is, unless the feedback is about it.
import { isDeepStrictEqual } from "node:util";
import type {
  Activity,
  Brief,
  Leg,
  Meal,
  Offer,
  Plan,
  RequirementKind,
  Stay,
  TravelStyle,
} from "@tripmate/contracts";
import { isByHand } from "@tripmate/travel/edits/in-force";
import { ofKinds } from "@tripmate/travel/requirements";
import { CHANGE_REGRET } from "./option.ts";

type Chosen = Pick<Activity, "option_id"> & { name?: string | undefined };

/** Each gives what the draft chose from a supplier, if that is to be kept. */
export interface Kept {
  leg: (leg: Leg) => Chosen | undefined;
  stay: (place: string) => Stay | undefined;
  meal: (place: string, dayAtStop: number, meal: Meal) => Chosen | undefined;
  /** Set when only edits changed the trip. The draft's styles then hold, whatever the budget says. */
  byHand?: { style: TravelStyle; estimatesIn: TravelStyle };
}

export const NOTHING_KEPT: Kept = {
  leg: () => undefined,
  stay: () => undefined,
  meal: () => undefined,
};

const limitOf = ({ budget_limit, nightly_limit }: Brief) =>
  nightly_limit ?? budget_limit ?? Infinity;

function isOnlyEdited(was: Brief, now: Brief): boolean {
  const added = now.requirements.filter(
    (one) => !was.requirements.some((old) => isDeepStrictEqual(old, one)),
  );
  return now.requirements.some(isByHand) && !added.some(({ source }) => source === "feedback");
}

export function keptFrom(draft: Plan, was: Brief, now: Brief): Kept {
  const isEdited = isOnlyEdited(was, now);
  if (!isEdited && (was.style !== now.style || limitOf(now) > limitOf(was))) return NOTHING_KEPT;
  const isUnchanged = (...kinds: RequirementKind[]) =>
    isDeepStrictEqual(ofKinds(was.requirements, ...kinds), ofKinds(now.requirements, ...kinds));
  const keepsStays = isUnchanged("hotel_class");
  const { style = now.style, estimates_in: estimatesIn = style } = draft.budget ?? {};
  return {
    ...(isEdited && { byHand: { style, estimatesIn } }),
    leg: ({ from, to }) =>
      draft.flights.find((leg) => leg.option_id && leg.from === from && leg.to === to),
    stay: (place) =>
      draft.stays.find((stay) => keepsStays && stay.option_id && stay.place === place),
    meal(place, dayAtStop, meal) {
      const first = draft.days.findIndex((day) => day.place === place);
      const day = first < 0 ? undefined : draft.days[first + dayAtStop];
      return day?.activities.find(
        (one) => one.meal === meal && one.option_id && (one.place ?? day.place) === place,
      );
    },
  };
}

/** A supplier may give the same thing a new id in each search, so the name counts too. */
export function changeRegret(kept: Chosen | undefined, { id, name }: Offer): number {
  if (!kept || (kept.option_id === id && kept.name === name)) return 0;
  return kept.name === name ? CHANGE_REGRET / 2 : CHANGE_REGRET;
}
