import type { Period } from "@tripmate/contracts";

/** A run's id holds a time, which is a little before the one that its record gives. */
const ID_SLACK_MS = 60_000;
const LAST_ID_TIME = 2 ** 48 - 1;

function idAt(time: number): string {
  const held = Math.min(Math.max(time, 0), LAST_ID_TIME);
  return `run_${held.toString(16).padStart(12, "0")}`;
}

/** A period in milliseconds, with ids on either side of its runs, so that a list can skip to them. */
export function spanOf({ created_after, created_before }: Period) {
  const from = created_after ? Date.parse(created_after) : -Infinity;
  const until = created_before ? Date.parse(created_before) : Infinity;
  return {
    from,
    until,
    idBelow: idAt(from - ID_SLACK_MS),
    idAbove: idAt(until + ID_SLACK_MS),
    holds: ({ createdAt }: { createdAt: number }) => createdAt >= from && createdAt < until,
  };
}
