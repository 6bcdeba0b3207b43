// Which meals there are depends on the journeys and the stay, so all are chosen together.
import { Meal, type Span } from "@tripmate/contracts";
import { DAY, midnightOf } from "@tripmate/travel/clock";
import { isDayTrip } from "../timetable/day.ts";
import { mealStarts, reachesInTime, staysLongEnough, type Door } from "../timetable/meal-times.ts";
import { optionsFor, type Dining, type MealOption } from "./meals.ts";
import type { Constraints, Option } from "./option.ts";
import type { StayOption } from "./stays.ts";

/** A way of arriving or leaving. `option` is absent when that journey is not ours to choose. */
export type Way = Door & { option?: Option };

interface Setting extends Dining {
  arrivals: readonly Way[];
  departures: readonly Way[];
  stays: readonly StayOption[];
}

/**
 * No option goes with a way that rules it out. The ways that rule out one option also rule out
 * every option with tighter hours, so their number names them.
 */
function constrainWays(
  name: string,
  options: MealOption[],
  barredBy: (starts: Span[]) => Way[],
  constraints: Constraints,
): void {
  const barring = options.map(({ starts }) => barredBy(starts));
  for (const [at, option] of options.entries()) {
    const barred = barring[at] ?? [];
    if (barred.length === 0) continue;
    const row = `${name} ${barred.length}`;
    if (option.family) option.family.name += row;
    if (constraints.has(row)) continue;
    constraints.set(row, { max: 1 });
    const alike = options.filter((_, other) => (barring[other]?.length ?? 0) >= barred.length);
    for (const one of [...alike, ...barred.flatMap((way) => way.option ?? [])]) {
      one.terms.push([row, 1]);
    }
  }
}

/** Most restaurants leave a meal the same first and last start. */
function onceForEach(find: (starts: Span[]) => Way[]): typeof find {
  const known = new Map<number, Way[]>();
  return (starts) => {
    const key = (starts[0]?.[0] ?? 0) * DAY + (starts.at(-1)?.[1] ?? 0);
    const ways = known.get(key) ?? find(starts);
    known.set(key, ways);
    return ways;
  };
}

function slotOptions(
  day: number,
  meal: Meal,
  setting: Setting,
  constraints: Constraints,
): MealOption[] {
  const { trip, stop, arrivals, departures, stays } = setting;
  const midnight = midnightOf(day);
  const starts = mealStarts(meal, day, trip.brief, setting.visitsOn(day).find(isDayTrip));
  const tooLate = onceForEach((own) =>
    arrivals.filter((way) => !reachesInTime(way, meal, own, midnight)),
  );
  const tooEarly = onceForEach((own) =>
    departures.filter((way) => !staysLongEnough(way, meal, own, midnight)),
  );
  const canBeHad = (own: Span[]) =>
    tooLate(own).length < arrivals.length && tooEarly(own).length < departures.length;
  if (!canBeHad(starts)) return [];

  const name = `${meal} on day ${day} in ${stop.place.name}`;
  let options = optionsFor({ name, day, meal, starts }, setting);
  const isTravelDay =
    arrivals.some(({ ready }) => ready > midnight) ||
    departures.some(({ setsOff }) => setsOff < midnight + DAY);
  if (isTravelDay) {
    options = options.filter((option) => canBeHad(option.starts));
    constrainWays(`${name} after arriving`, options, tooLate, constraints);
    constrainWays(`${name} before leaving`, options, tooEarly, constraints);
  }

  const atTheStay = stays.filter(
    ({ hasBreakfast, nights }) =>
      meal === "breakfast" && hasBreakfast && day > stop.first_day + stop.nights - nights,
  );
  const elsewhere = [...tooLate(starts), ...tooEarly(starts)].flatMap(({ option }) => option ?? []);
  for (const option of [...elsewhere, ...atTheStay]) option.terms.push([name, 1]);
  for (const option of atTheStay) option.terms.push([`one ${name}`, 1]);
  constraints.set(name, { min: 1 }).set(`one ${name}`, { max: 1 });
  return options;
}

/** Every meal at a stop is had, once, unless the travellers are not there or their stay gives it. */
export function mealOptions(setting: Setting, constraints: Constraints): MealOption[] {
  const { stop, trip } = setting;
  const lastDay = Math.min(stop.first_day + stop.days, trip.brief.days);
  const days = Array.from({ length: lastDay - stop.first_day + 1 }, (_, at) => stop.first_day + at);
  return days.flatMap((day) =>
    Meal.options.flatMap((meal) => slotOptions(day, meal, setting, constraints)),
  );
}
