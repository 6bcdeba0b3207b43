import { QueueLimits } from "@tripmate/contracts";
import { UsageError } from "../exit.ts";

export interface LimitOptions {
  readonly concurrency?: string;
  readonly rate?: string;
}

const NO_LIMIT = ["none", "off"];
const UNITS = [
  { seconds: 1, names: ["s", "sec", "secs", "second", "seconds"] },
  { seconds: 60, names: ["m", "min", "mins", "minute", "minutes"] },
  { seconds: 3600, names: ["h", "hr", "hour", "hours"] },
  { seconds: 86_400, names: ["d", "day", "days"] },
];
const RATE = /^(?<jobs>\d+) ?(?:\/|per) ?(?<count>\d*) ?(?<unit>[a-z]+)$/;

const HINTS = {
  concurrency: "--concurrency: give a whole number from 1 to 1000000, or none to lift the limit",
  rate_limit: "--rate: give jobs per time, up to a day, as in 100/min or 5/10s, or none to lift it",
};

function parseRate(text: string) {
  const { jobs, count, unit = "" } = RATE.exec(text)?.groups ?? {};
  const seconds = UNITS.find(({ names }) => names.includes(unit))?.seconds ?? NaN;
  return { jobs: Number(jobs), per_seconds: Number(count || 1) * seconds };
}

function readLimit(typed: string | undefined, parse: (text: string) => unknown): unknown {
  if (typed === undefined) return undefined;
  const text = typed.trim().toLowerCase().replaceAll(/\s+/g, " ");
  return NO_LIMIT.includes(text) ? null : parse(text);
}

/** Null lifts a limit, and one that is left out stays as it is. */
export function parseLimits({ concurrency, rate }: LimitOptions): QueueLimits {
  if (concurrency === undefined && rate === undefined) {
    throw new UsageError("Give --concurrency, --rate or both.");
  }
  const { data, error } = QueueLimits.safeParse({
    concurrency: readLimit(concurrency, Number),
    rate_limit: readLimit(rate, parseRate),
  });
  if (data) return data;
  throw new UsageError(
    HINTS[error.issues[0]?.path[0] === "concurrency" ? "concurrency" : "rate_limit"],
  );
}
