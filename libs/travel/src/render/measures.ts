// Amounts with their units, in the plan's language.
import type { Money } from "@tripmate/contracts";
import { formatMoney } from "../money.ts";
import { remembering } from "../remembering.ts";
import type { Wording } from "./labels.ts";

function measureIn(unit: string, options: Intl.NumberFormatOptions = {}) {
  const format = remembering(
    (locale) => new Intl.NumberFormat(locale, { style: "unit", unit, ...options }),
  );
  return (value: number, { locale }: Wording) => format(locale).format(value);
}

const inMinutes = measureIn("minute", { unitDisplay: "long" });
const inHours = measureIn("hour", { unitDisplay: "long" });
const inShortMinutes = measureIn("minute");
const inShortHours = measureIn("hour");
const inSignedDays = measureIn("day", { unitDisplay: "long", signDisplay: "always" });
export const inKilometres = measureIn("kilometer");
export const inKilograms = measureIn("kilogram");

export const inMoney = ({ amount, currency }: Money): string => formatMoney(amount, currency);

/** "≈ 2.5 hours" */
export function roughDuration(hours: number, wording: Wording): string {
  return `≈ ${hours < 1 ? inMinutes(Math.round(hours * 60), wording) : inHours(hours, wording)}`;
}

/** "2 hrs 35 mins" */
export function exactDuration(minutes: number, wording: Wording): string {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  if (hours === 0) return inShortMinutes(rest, wording);
  const whole = inShortHours(hours, wording);
  return rest === 0 ? whole : `${whole} ${inShortMinutes(rest, wording)}`;
}

/** "+1 day", or "-1 day" eastwards over the date line. Null for the same day. */
export function dayShift(days: number, wording: Wording): string | null {
  return days === 0 ? null : inSignedDays(days, wording);
}

/** A zone's generic name has no season, so any moment will do, and an undated plan needs none. */
const ANY_MOMENT = Date.UTC(2026, 0, 15);

const zoneNames = remembering((localeAndZone) => {
  const [locale, timeZone = "UTC"] = localeAndZone.split(" ");
  try {
    const format = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: "shortGeneric" });
    const parts = format.formatToParts(ANY_MOMENT);
    return parts.find(({ type }) => type === "timeZoneName")?.value ?? timeZone;
  } catch {
    // A browser may be older than the zone.
    return timeZone;
  }
});

/** "New York Time" */
export const zoneName = (zone: string, { locale }: Wording): string =>
  zoneNames(`${locale} ${zone}`);

const momentFormat = remembering(
  (locale) =>
    new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" }),
);

/** "seen 4 Jan 2027, 09:00 UTC" */
export function seenAt(moment: string, { locale, filled }: Wording): string {
  return filled("seen", `${momentFormat(locale).format(new Date(moment))} UTC`);
}
