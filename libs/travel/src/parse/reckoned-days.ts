// Days that are counted from something else: "the Monday after Easter", "the first Friday in June".
import { addDays, isoDate, nextWeekday, WEEKDAY } from "../calendar.ts";
import { MONTH, monthNumber } from "./date-mentions.ts";
import { easterSunday } from "./feasts.ts";
import { startingOn, upcoming, type Period } from "./periods.ts";
import { findAll, pattern } from "./text.ts";

export const WEEKDAYS = "sun mon tues wednes thurs fri satur".split(" ");
const NTH = ["first", "second", "third", "fourth"];

const FEASTS: Record<string, (year: number) => string> = {
  "good friday": (year) => addDays(easterSunday(year), -2),
  "easter monday": (year) => addDays(easterSunday(year), 1),
  "easter(?: sunday)?": easterSunday,
  "christmas eve": (year) => `${year}-12-24`,
  "boxing day": (year) => `${year}-12-26`,
  "christmas(?: day)?": (year) => `${year}-12-25`,
  "new year'?s eve": (year) => `${year}-12-31`,
  "new year(?:'?s(?: day)?)?": (year) => `${year}-01-01`,
  "valentine'?s(?: day)?": (year) => `${year}-02-14`,
  "st\\.? patrick'?s day": (year) => `${year}-03-17`,
  halloween: (year) => `${year}-10-31`,
  thanksgiving: (year) => addDays(nextWeekday(`${year}-11-21`, WEEKDAY.wednesday), 1),
};

const DAY_NAME = `(?:(?<weekday>${WEEKDAYS.join("|")})?day|(?<weekend>weekend)|week)`;
const BY_A_FEAST = pattern`\b(?:(?:the )?${DAY_NAME} (?<side>after|before) )?(?<feast>${Object.keys(FEASTS).join("|")})\b`;
const IN_A_MONTH = pattern`\b(?:the )?(?<nth>${NTH.join("|")}|last) (?:(?<weekday>${WEEKDAYS.join("|")})day|weekend) (?:of|in) (?<month>${MONTH})\b`;
/** These name a season when they stand alone. */
const SEASONS = /^(?:easter|christmas|new year'?s?|thanksgiving)$/i;

const weekdayNumber = (name = "satur") => WEEKDAYS.indexOf(name.toLowerCase());

function byFeast(text: string, today: string): Period | undefined {
  const match = findAll(text, BY_A_FEAST).find(({ text: words }) => !SEASONS.test(words));
  const { feast = "", side, weekday, weekend } = match?.groups ?? {};
  const dateOf = Object.entries(FEASTS).find(([name]) => pattern`^${name}$`.test(feast))?.[1];
  if (!match || !dateOf) return undefined;
  const isAfter = /after/i.test(side ?? "");
  const dateIn = (year: number): string => {
    if (!side) return dateOf(year);
    const startOfWeek = /week /i.test(match.text) ? WEEKDAY.monday : null;
    const target = (weekday ?? weekend) ? weekdayNumber(weekday) : startOfWeek;
    return target === null
      ? addDays(dateOf(year), isAfter ? 1 : -1)
      : nextWeekday(addDays(dateOf(year), isAfter ? 1 : -7), target);
  };
  return startingOn(match, upcoming(today, dateIn));
}

function inMonth(text: string, today: string): Period | undefined {
  const [match] = findAll(text, IN_A_MONTH);
  if (!match) return undefined;
  const { nth = "", weekday, month: name = "" } = match.groups;
  const [month, weeks] = [monthNumber(name), NTH.indexOf(nth.toLowerCase())];
  const dateIn = (year: number): string => {
    const nextMonth = isoDate(year + Math.floor(month / 12), (month % 12) + 1, 1) ?? today;
    const from =
      weeks < 0 ? addDays(nextMonth, -7) : (isoDate(year, month, 1 + 7 * weeks) ?? today);
    return nextWeekday(from, weekdayNumber(weekday));
  };
  return startingOn(match, upcoming(today, dateIn));
}

export function findReckonedDay(text: string, today: string): Period | undefined {
  const [inTwoDays] = findAll(text, /\b(?:the )?day after tomorrow\b/iu);
  if (inTwoDays) return startingOn(inTwoDays, addDays(today, 2));
  return byFeast(text, today) ?? inMonth(text, today);
}
