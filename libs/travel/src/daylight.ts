import type { Place, Span } from "@tripmate/contracts";
import { getTimes } from "suncalc";
import { hoursAhead } from "./calendar.ts";
import { DAY, HOUR, upToFive } from "./clock.ts";

const MINUTE_MS = 60_000;
/** For a trip in no known season, and where the sun neither rises nor sets. */
const USUAL_DAYLIGHT: Span = [6.5 * HOUR, 19 * HOUR];

/** From sunrise to sunset, in minutes of the local day. */
export function daylightAt({ latitude, longitude, time_zone }: Place, date: string | null): Span {
  if (!date) return USUAL_DAYLIGHT;
  const midnight = Date.parse(date) - hoursAhead("UTC", time_zone, date) * HOUR * MINUTE_MS;
  const { sunrise, sunset } = getTimes(
    new Date(midnight + (DAY / 2) * MINUTE_MS),
    latitude,
    longitude,
  );
  if (!sunrise || !sunset) return USUAL_DAYLIGHT;
  const minuteOf = (time: Date) => upToFive((time.getTime() - midnight) / MINUTE_MS);
  return [minuteOf(sunrise), minuteOf(sunset)];
}
