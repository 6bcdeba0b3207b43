// What a policy says of a journey: its cabin, and whether it may be flown.
import { Cabin, type Brief, type Place } from "@tripmate/contracts";
import { groundWayBy, isWellServed } from "../ground.ts";
import { allOf, isBooked, lastOf } from "../requirements.ts";

/** Undefined with no rule on cabins. A flight too short for any of the rules is in economy. */
export function highestCabin(hours: number, { requirements }: Brief): Cabin | undefined {
  const rules = lastOf(requirements, "cabin_cap")?.cabins;
  return rules && (rules.findLast(({ from_hours }) => from_hours <= hours)?.highest ?? "economy");
}

/** By how many classes a cabin is above what is allowed. */
export function classesOver(cabin: Cabin | undefined, hours: number, brief: Brief): number {
  const highest = highestCabin(hours, brief);
  if (!cabin || !highest) return 0;
  return Math.max(0, Cabin.options.indexOf(cabin) - Cabin.options.indexOf(highest));
}

/** The one that was asked for. A rule is a ceiling, so under one nobody is moved up unasked. */
export function cabinFor(hours: number, brief: Brief): Cabin | undefined {
  const asked = lastOf(brief.requirements, "cabin")?.cabin;
  const highest = highestCabin(hours, brief);
  if (!asked) return highest && "economy";
  return brief.policy?.prevails && classesOver(asked, hours, brief) > 0 ? highest : asked;
}

/** Undefined where no railway is known to be of use. */
export function estimatedTrainHours(from: Place, to: Place): number | undefined {
  return isWellServed("train", from, to) ? groundWayBy("train", from, to)?.hours : undefined;
}

export function isShortByRail(trainHours: number | undefined, { requirements }: Brief): boolean {
  return (trainHours ?? Infinity) < (lastOf(requirements, "rail")?.under_hours ?? 0);
}

/** Whether the planner keeps to the rule on rail, which a wish to fly or against trains sets aside. */
export function keepsToRail({ requirements, policy }: Brief): boolean {
  if (!lastOf(requirements, "rail")) return false;
  const isWishedAway = allOf(requirements, "mode").some(
    ({ mode, wanted }) => mode === (wanted ? "flight" : "train"),
  );
  return policy?.prevails ?? !(isWishedAway || isBooked(requirements, "flights"));
}
