import type { Duration } from "@tripmate/travel/parse/durations";
import { pattern } from "@tripmate/travel/parse/text";
import { apportion } from "../brief/share-days.ts";
import { weightOf, type Visit } from "../brief/visits.ts";
import type { Draft } from "./draft.ts";
import { changeIn, setDays } from "./edit-timing.ts";

const MORE_TIME = "(?<more>more time|more days|longer)";
const TIME_THERE = pattern`\b(?:${MORE_TIME}|less time|fewer days) (?:in|at) $`;

/** A change ("2 more days in Kyoto") changes the trip's length; a new figure comes out of it. */
export function setStayLength(
  draft: Draft,
  text: string,
  visits: readonly Visit[],
  length: Duration,
  isNew: boolean,
): void {
  const change = changeIn(text, length);
  const current = isNew ? 0 : weightOf(visits);
  const days = change === null ? (length.nights ?? length.days) : current + change;
  const whole = visits.length === draft.visits.length;
  if (days < visits.length) {
    draft.problems.push("Each stop needs at least a day. Drop the stop instead.");
  } else if (change === null && !whole && days + draft.visits.length - visits.length > draft.days) {
    const problem = `That stay does not fit in ${draft.days} days beside the other stops.`;
    draft.problems.push(`${problem} Give a new length too.`);
  } else {
    if (change !== null) setDays(draft, draft.days + change);
    else if (whole) setDays(draft, length.days, length.note);
    const shares = apportion(days, visits);
    for (const [index, visit] of visits.entries()) visit.days = shares[index] ?? null;
  }
  draft.understood.push(length);
}

/** "More time in Kyoto" moves one day there. Returns whether that was asked. */
export function shiftTime([visit]: readonly Visit[], before: string): boolean {
  const asked = TIME_THERE.exec(before);
  if (!asked || !visit) return false;
  visit.days = Math.max(1, Math.round(visit.weight) + (asked.groups?.["more"] ? 1 : -1));
  return true;
}
