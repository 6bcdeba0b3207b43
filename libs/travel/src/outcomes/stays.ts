import type { Stay } from "@tripmate/contracts";
import type { Subject } from "../checks/check.ts";
import { listed } from "../render/text.ts";
import { isRoomTypeAsked, ruleAgainst, servesCuisine } from "../stay-terms.ts";
import { met, unchecked, unmet, type Judgement, type Judges } from "./judgement.ts";

interface Term {
  /** What is wrong with a stay. False if nothing is, and undefined if no source says. */
  faultOf: (stay: Stay) => string | false | undefined;
  subject: string;
  kept: string;
}

export function judgeStays(
  { plan: { stays } }: Subject,
  { faultOf, subject, kept }: Term,
): Judgement {
  if (stays.length === 0) return unchecked("The plan has no stay.");
  const faults = stays.flatMap((stay) => faultOf(stay) || []);
  if (faults.length > 0) return unmet(`${faults.join(" ")} Nothing on offer there comes nearer.`);
  const unknown = stays.filter((stay) => faultOf(stay) === undefined).map(({ place }) => place);
  return unknown.length > 0
    ? unchecked(`No source gives the ${subject} of the stay in ${listed(unknown)}.`)
    : met(kept);
}

const ROOM_NAMES = { entire: "a whole home", private: "a private room", shared: "a shared room" };

export const STAY_JUDGES: Judges<"room_type" | "must_allow" | "cuisine"> = {
  room_type: (asked, subject) =>
    judgeStays(subject, {
      faultOf: ({ name, room_type: type }) =>
        type && !isRoomTypeAsked(type, asked) && `${name} is ${ROOM_NAMES[type]}.`,
      subject: "kind of room",
      kept: `${asked.wanted === false ? "No" : "Every"} stay is ${ROOM_NAMES[asked.room_type]}.`,
    }),

  must_allow: ({ name: thing }, subject) =>
    judgeStays(subject, {
      faultOf({ name, forbids }) {
        const rule = ruleAgainst(thing, forbids);
        return rule ? `${name} forbids ${rule}.` : forbids && false;
      },
      subject: "house rules",
      kept: `No stay forbids ${thing}.`,
    }),

  cuisine({ name }, { plan, findings }) {
    for (const { day, activities } of plan.days) {
      const meal = activities.find(({ cuisines }) => servesCuisine(cuisines, name));
      if (meal) return met(`${meal.name}, on day ${day}.`);
    }
    const known = (findings.itinerary_agent?.places ?? []).flatMap((one) => one.restaurants ?? []);
    if (known.length === 0) return unchecked("No source lists restaurants on the route.");
    return known.some(({ cuisines }) => servesCuisine(cuisines, name))
      ? unmet("No meal is left for it while such a restaurant is open.")
      : unmet(`None of the ${known.length} restaurants on offer serves it.`);
  },
};
