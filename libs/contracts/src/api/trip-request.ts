// What a new request's `trip` must also satisfy. A stored one is read by `TripInput` alone.
import { IsoDate } from "../basics.ts";
import { fitsSpeltOut, overOnceSpeltOut } from "../text-limits.ts";
import { LONGEST_TRIP_TEXT, TripInput } from "../trip-input.ts";

const YEARS = { first: "1900", last: "2999" };
const OUT_OF_RANGE = `must be in the years ${YEARS.first} to ${YEARS.last}`;
const SMALLEST_SUM = 0.01;

const isInRange = (date: string) => date >= YEARS.first && date <= `${YEARS.last}-12-31`;

/** A date from which any trip's days can be counted, forwards or back. */
export const TripDate = IsoDate.refine(isInRange, OUT_OF_RANGE);

type Path = string[];

function* leavesOf(value: unknown, path: Path = []): Generator<[Path, unknown]> {
  if (typeof value !== "object" || value === null) yield [path, value];
  else for (const [key, part] of Object.entries(value)) yield* leavesOf(part, [...path, key]);
}

function faultIn(field: string, value: unknown): string | null {
  if (field === "amount" && Number(value) < SMALLEST_SUM) return `must be at least ${SMALLEST_SUM}`;
  if (typeof value !== "string") return null;
  if (field.endsWith("date") && !isInRange(value)) return OUT_OF_RANGE;
  return fitsSpeltOut(value, LONGEST_TRIP_TEXT) ? null : overOnceSpeltOut(LONGEST_TRIP_TEXT);
}

export const TripRequest = TripInput.superRefine(
  (trip, context) => {
    for (const [path, value] of leavesOf(trip)) {
      const message = faultIn(path.at(-1) ?? "", value);
      if (message) context.addIssue({ code: "custom", path, message });
    }
  },
  // Only text that is within its limit as sent is normalised.
  { when: ({ issues }) => issues.length === 0 },
);
