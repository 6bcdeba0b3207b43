import type { Coordinates, WeatherReport } from "@tripmate/contracts";
import type { SourceResult } from "@tripmate/mcp-host";

export type Conditions = Omit<WeatherReport, "place" | "month">;

/**
 * Gives the weather for those of `dates` that it covers, which may be none.
 * The dates are in order, but need not be consecutive.
 */
export type DailySource = (
  request: { at: Coordinates; dates: string[]; today: string },
  signal: AbortSignal,
) => Promise<SourceResult<Conditions[]>>;

/** A failure has a `gap` of its own when the provider did answer. */
export type Answer<Data> = SourceResult<Data> | { ok: false; gap: string };

export interface Provider {
  name: string;
  locate(
    city: string,
    country: string | undefined,
    signal: AbortSignal,
  ): Promise<Answer<Coordinates>>;
  current(at: Coordinates, signal: AbortSignal): Promise<SourceResult<Conditions>>;
  /** The best first. */
  daily: DailySource[];
}

export function unknownPlace(source: string, city: string): Answer<never> {
  return { ok: false, gap: `${source} knows no place called ${city}.` };
}

export function gapAfter(failure: Answer<never> & { ok: false }, { name }: Provider): string {
  return "gap" in failure ? failure.gap : `Live weather from ${name} was not available.`;
}
