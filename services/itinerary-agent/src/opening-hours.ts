// OpenStreetMap's opening hours, worked out once for the trip's days so that planning needs no parser.
import type { Brief, OpenTimes, Span, Stop, Venue } from "@tripmate/contracts";
import { addDays, nextWeekday, WEEKDAY } from "@tripmate/travel/calendar";
import { DAY, HOUR } from "@tripmate/travel/clock";
import type OpeningHours from "opening_hours";

type Parser = typeof OpeningHours;

const HOLIDAY_RULE = /(?:^|;)\s*(?:PH|SH)\b[^;]*|,\s*(?:PH|SH)\b/g;
const WEEK = [0, 1, 2, 3, 4, 5, 6];

/** The parser works in this process's zone, so dates are made and read back by that same clock. */
const midnightOn = (date: string) => new Date(`${date}T00:00:00`);

function spansOn(hours: OpeningHours, date: string): Span[] {
  const [from, until] = [midnightOn(date), midnightOn(addDays(date, 1))];
  const minuteOf = (time: Date) =>
    time >= until ? DAY : time.getHours() * HOUR + time.getMinutes();
  return hours
    .getOpenIntervals(from, until)
    .map(([opens, closes]) => [minuteOf(opens), minuteOf(closes)]);
}

/** The parser knows the holidays of only some countries. Elsewhere the rules for them are left out. */
function readOn(
  dates: readonly string[],
  text: string,
  country: string,
  parser: Parser,
): Span[][] | null {
  // Without a position, sunrise and sunset are at fixed hours and not by this process's clock.
  const where = { address: { country_code: country.toLowerCase(), state: "" } };
  for (const rules of new Set([text, text.replace(HOLIDAY_RULE, "").replace(/^;/, "")])) {
    // Before it throws, it writes the supplier's text to the console, which is no place for that.
    const { error } = console;
    console.error = () => undefined;
    try {
      const hours = new parser(rules, where as ConstructorParameters<Parser>[1]);
      return dates.map((date) => spansOn(hours, date));
    } catch {
      // It throws plain strings, at hours that it cannot read.
    } finally {
      console.error = error;
    }
  }
  return null;
}

function grouped(days: readonly number[], spans: readonly Span[][]): OpenTimes {
  const groups = new Map<string, OpenTimes[number]>();
  for (const [at, day] of days.entries()) {
    const own = spans[at] ?? [];
    const group = groups.get(own.join()) ?? { days: [], spans: own };
    groups.set(own.join(), { ...group, days: [...group.days, day] });
  }
  return [...groups.values()];
}

/** A trip with no dates goes by the hours that a place keeps on most days when it is open. */
function openTimesOf(
  text: string,
  stop: Stop,
  start: string | null,
  today: string,
  parser: Parser,
) {
  const days = Array.from({ length: stop.days + 1 }, (_, offset) => stop.first_day + offset);
  const monday = nextWeekday(today, WEEKDAY.monday);
  const dates = start
    ? days.map((day) => addDays(start, day - 1))
    : WEEK.map((at) => addDays(monday, at));
  const spans = readOn(dates, text, stop.place.country, parser);
  if (!spans || start) return spans && grouped(days, spans);
  const open = grouped(WEEK, spans).filter((group) => group.spans.length > 0);
  const [usual] = open.sort((a, b) => b.days.length - a.days.length);
  return [{ days, spans: usual?.spans ?? [] }];
}

/** Gives a function that sets a venue's `open` for the days at a stop. The parser is loaded only if needed. */
export async function hoursReader(
  venues: readonly Venue[],
  stop: Stop,
  { start_date }: Brief,
  today: string,
) {
  const texts = new Set(venues.flatMap(({ opening_hours }) => opening_hours ?? []));
  const read = new Map<string | undefined, OpenTimes | null>();
  for (const text of texts) {
    const { default: parser } = await import("opening_hours");
    read.set(text, openTimesOf(text, stop, start_date, today, parser));
  }
  return ({ open: _, ...venue }: Venue): Venue => {
    const open = read.get(venue.opening_hours);
    return open ? { ...venue, open } : venue;
  };
}
