import { addDays, nextWeekday, WEEKDAY } from "../calendar.ts";
import { anyOf, pattern } from "./text.ts";

const FEAST_NAME = anyOf("christmas, xmas, new year(?:'?s)?, easter, thanksgiving");
export const FEAST = pattern`\b${FEAST_NAME}\b(?! (?:island|market))`;

/** Gauss's rule, in the form that holds for every Gregorian year. */
export function easterSunday(year: number): string {
  const century = Math.floor(year / 100);
  const lunarShift = century - Math.floor(century / 4) - Math.floor((8 * century + 13) / 25);
  const epact = (lunarShift + 19 * (year % 19) + 15) % 30;
  const fullMoon = epact - (epact === 29 || (epact === 28 && year % 19 > 10) ? 1 : 0);
  return nextWeekday(addDays(`${year}-03-21`, fullMoon + 1), WEEKDAY.sunday);
}

/** When people set off for a feast: a day or two before it. */
export function feastStart(feast: string, year: number): string {
  if (/^easter/i.test(feast)) return addDays(easterSunday(year), -2);
  if (/^thanks/i.test(feast)) return nextWeekday(`${year}-11-21`, WEEKDAY.wednesday);
  return /^new/i.test(feast) ? `${year}-12-30` : `${year}-12-23`;
}
