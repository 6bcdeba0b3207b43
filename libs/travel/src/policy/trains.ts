import type { JourneyOffer, Leg } from "@tripmate/contracts";
import type { Subject } from "../checks/check.ts";
import { DAY, HOUR, minutesOf } from "../clock.ts";
import { clockShift, placeNamed } from "../journey-times.ts";
import { offersOn } from "../searches.ts";
import { estimatedTrainHours, isShortByRail, keepsToRail } from "./journeys.ts";

type Setting = Pick<Subject, "brief" | "findings" | "today">;

function hoursOf({ hours, departs, arrives }: JourneyOffer, shift: number): number | undefined {
  if (hours !== undefined || !departs || !arrives) return hours;
  return ((minutesOf(arrives) - minutesOf(departs) - shift + 2 * DAY) % DAY) / HOUR;
}

/** The quickest train that suppliers offer for a leg, or else the estimate of one. */
export function trainHoursOn(leg: Leg, { brief, findings, today }: Setting): number | undefined {
  const offered = offersOn(leg, brief, findings)
    .filter(({ mode }) => mode === "train")
    .flatMap((offer) => hoursOf(offer, clockShift(leg, brief, today)) ?? []);
  if (offered.length > 0) return Math.min(...offered);
  const [from, to] = [placeNamed(leg.from, brief), placeNamed(leg.to, brief)];
  return from && to && estimatedTrainHours(from, to);
}

/** Whether the planner is to stay out of the air on a leg, for the policy's sake. */
export function isGrounded(leg: Leg, setting: Setting): boolean {
  return keepsToRail(setting.brief) && isShortByRail(trainHoursOn(leg, setting), setting.brief);
}

/** The offers for a leg, less any flights that the policy rules out. */
export function offersWithinPolicy(leg: Leg, setting: Setting): JourneyOffer[] {
  const offers = offersOn(leg, setting.brief, setting.findings);
  return isGrounded(leg, setting) ? offers.filter(({ mode }) => mode !== "flight") : offers;
}
