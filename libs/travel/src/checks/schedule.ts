// Reads the finished days as a traveller would, and shares no code with what arranged them.
import type { Activity, Coordinates, Meal, PlanDay, Span } from "@tripmate/contracts";
import { DAY, HOUR, midnightOf, minutesOf, timeAt } from "../clock.ts";
import { mealOf } from "../events.ts";
import { timesOf } from "../journey-times.ts";
import { MEAL_TIMES } from "../meals.ts";
import { counted } from "../render/text.ts";
import { allOf } from "../requirements.ts";
import { closingDaysOf, DAY_TRIP_HOURS, isClosedOn } from "../sights.ts";
import { openOn, overlapOf } from "../spans.ts";
import { sum } from "../sum.ts";
import { transferMinutes } from "../transfers.ts";
import type { Rule, Subject } from "./check.ts";

/** A day with less free time than this is taken up by its journey. */
const EMPTY_FROM_MINUTES = 4 * HOUR;

type Timed = Activity & { span: Span };

/** What happens at the stops, in minutes of the day. Journeys are held against their legs. */
function doingsOn({ day, activities }: PlanDay): Timed[] {
  return activities.flatMap((activity) => {
    const { kind, start, end, end_day = day } = activity;
    if (kind === "travel" || !start || !end) return [];
    return { ...activity, span: [minutesOf(start), minutesOf(end) + (end_day - day) * DAY] };
  });
}

function untimed({ day, activities }: PlanDay): string[] {
  return activities
    .filter(({ start, end }) => !start || !end)
    .map(({ name }) => `Day ${day}: ${name} has no time.`);
}

/** An outing's hours include the way there and back, and a meal with no position is had close by. */
function clashes(day: PlanDay): string[] {
  const problems = [];
  const doings = doingsOn(day);
  let position: Coordinates | undefined;
  for (const [at, doing] of doings.entries()) {
    const before = doings[at - 1];
    const [start, end] = doing.span;
    const isOuting = doing.continues || (doing.hours ?? 0) >= DAY_TRIP_HOURS;
    const follows = before !== undefined && before.place === doing.place;
    const needed = position && doing.at && !isOuting ? transferMinutes(position, doing.at) : 0;
    if (end <= start) problems.push(`Day ${day.day}: ${doing.name} ends before it starts.`);
    if (follows && start < before.span[1]) {
      problems.push(`Day ${day.day}: ${doing.name} starts before ${before.name} ends.`);
    } else if (follows && start < before.span[1] + needed) {
      problems.push(`Day ${day.day}: ${doing.name} is ${needed} minutes from the place before it.`);
    }
    const keepsPlace = doing.kind === "meal" && follows;
    position = isOuting ? undefined : (doing.at ?? (keepsPlace ? position : undefined));
  }
  return problems;
}

function outsideOpeningHours(day: PlanDay, { findings }: Subject): string[] {
  return doingsOn(day).flatMap(
    ({ kind, name, option_id, place = day.place, span: [start, end] }) => {
      const known = findings.itinerary_agent?.places.find((found) => found.place === place);
      const sight = kind === "sight" ? known?.sights.find((one) => one.name === name) : undefined;
      const restaurant = known?.restaurants?.find(
        (one) => one.id === option_id && one.name === name,
      );
      const hours = openOn((sight?.offer ?? restaurant)?.open, day.day);
      if (hours) {
        const isOpen = hours.some(([opens, closes]) => opens <= start && end <= closes);
        return isOpen
          ? []
          : `Day ${day.day}: ${name} is not open from ${timeAt(start)} to ${timeAt(end)}.`;
      }
      return sight && isClosedOn(day.date, sight)
        ? `Day ${day.day}: ${name}. ${closingDaysOf(sight) ?? ""}.`
        : [];
    },
  );
}

/** What comes before a leg must end by the time to set off, and what follows start once it is over. */
function duringJourneys({ plan, legs }: Subject): string[] {
  return legs.flatMap((leg, index) => {
    const times = timesOf(leg);
    if (!times) return `The journey to ${leg.to} has no times.`;
    const next = legs[index + 1];
    const onward = next && timesOf(next);
    const tooLate = onward && onward.setsOff < times.ready;
    const missed = plan.days.flatMap((day) =>
      doingsOn(day).flatMap(({ name, place = day.place, span: [start, end] }) => {
        const midnight = midnightOf(day.day);
        if (place === leg.to && midnight + start < times.ready) {
          return `Day ${day.day}: ${name} starts before the travellers reach ${leg.to}.`;
        }
        return place === leg.from && midnight + end > times.setsOff
          ? `Day ${day.day}: ${name} ends after the travellers must leave ${leg.from}.`
          : [];
      }),
    );
    return [
      ...(tooLate ? [`The journey on from ${leg.to} starts before the one there ends.`] : []),
      ...missed,
    ];
  });
}

function missingMeals(day: PlanDay, { plan, legs }: Subject): string[] {
  const midnight = midnightOf(day.day);
  const isTravelling = legs.some((leg) => {
    const times = timesOf(leg);
    return times && times.setsOff < midnight + DAY && times.ready > midnight;
  });
  if (isTravelling || day.activities.some(({ kind }) => kind === "travel")) return [];
  const stay = plan.stays.find(
    ({ first_day, nights }) => first_day < day.day && day.day <= first_day + nights,
  );
  const events = doingsOn(day).filter(({ fixed }) => fixed);
  function isSeenTo(meal: Meal): boolean {
    const { usual, minutes } = MEAL_TIMES[meal];
    return (
      day.activities.some((activity) => activity.meal === meal) ||
      events.some(
        (event) => mealOf(event) === meal || overlapOf(event.span, [usual, usual + minutes]) > 0,
      )
    );
  }
  const due: Meal[] =
    stay?.breakfast || day.day === 1 ? ["lunch", "dinner"] : ["breakfast", "lunch", "dinner"];
  return due.filter((meal) => !isSeenTo(meal)).map((meal) => `Day ${day.day} has no ${meal}.`);
}

/** Days that were asked to be free do not count. */
function mostlyEmpty({ plan, brief }: Subject): string[] {
  const rest = allOf(brief.requirements, "light_day").map(({ day }) => day);
  const days = plan.days
    .filter(({ day }) => !rest.includes(day))
    .map((day) => ({ day, doings: doingsOn(day) }));
  const hasPurpose = ({ kind, fixed }: Activity) => kind === "sight" || kind === "work" || fixed;
  const used = days.filter(({ doings }) => doings.some(hasPurpose));
  const empty = days.filter((one) => {
    const free = one.doings.filter(({ kind }) => kind === "free");
    return (
      !used.includes(one) && sum(free.map(({ span }) => span[1] - span[0])) >= EMPTY_FROM_MINUTES
    );
  });
  if (empty.length <= used.length) return [];
  const open = counted(used.length + empty.length, "day");
  return [
    `The plan is mostly empty: nothing is planned for ${empty.length} of the ${open} with time to spare.`,
  ];
}

export const scheduleWorks: Rule = (subject) => ({
  problems: [
    ...mostlyEmpty(subject),
    ...duringJourneys(subject),
    ...subject.plan.days.flatMap((day) => [
      ...untimed(day),
      ...clashes(day),
      ...outsideOpeningHours(day, subject),
      ...missingMeals(day, subject),
    ]),
  ],
  passed: "The days' times hold, with their meals, journeys and known opening hours.",
});
