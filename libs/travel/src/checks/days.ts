import { addDays } from "../calendar.ts";
import { nightsOnTheWay, timesOf } from "../journey-times.ts";
import { counted } from "../render/text.ts";
import { isBooked } from "../requirements.ts";
import type { Rule } from "./check.ts";

export const dayCount: Rule = ({ plan, brief }) => {
  const problems = [];
  if (plan.days.length !== brief.days) {
    problems.push(`The plan has ${counted(plan.days.length, "day")}, not ${brief.days}.`);
  } else if (plan.days.some(({ day }, index) => day !== index + 1)) {
    problems.push("The days are not numbered in order.");
  }
  return { problems, passed: `The plan has ${counted(brief.days, "day")}.` };
};

export const dates: Rule = ({ plan, brief: { start_date } }) => ({
  problems: plan.days.flatMap(({ day, date }) => {
    const due = start_date && addDays(start_date, day - 1);
    return date === due ? [] : `Day ${day} has ${date ?? "no date"} in place of ${due ?? "none"}.`;
  }),
  passed: start_date ? `The days run on from ${start_date}.` : "No dates were given or made up.",
});

export const travelTime: Rule = ({ plan, legs }) => ({
  problems: legs.flatMap(({ to, day, departs, arrives }) => {
    const isShown = plan.days[day - 1]?.activities.some(
      ({ kind, start }) => kind === "travel" && (start === departs || start === arrives),
    );
    return isShown ? [] : `Day ${day} leaves no time for the journey to ${to}.`;
  }),
  passed: "Every journey has its time.",
});

export const stayEveryNight: Rule = ({ plan, brief, findings, legs }) => {
  if (!findings.hotel_agent || isBooked(brief.requirements, "stays")) return null;
  const isOnTheWay = (night: number) =>
    legs.some((leg) => {
      const times = timesOf(leg);
      return times && leg.day <= night && night < leg.day + nightsOnTheWay(leg, times);
    });
  const problems = plan.days.slice(0, -1).flatMap(({ day, place }) => {
    const [stay, second] = plan.stays.filter(
      ({ first_day, nights }) => first_day <= day && day < first_day + nights,
    );
    if (!stay) return isOnTheWay(day) ? [] : `Night ${day} has no stay.`;
    if (second) return `Night ${day} has more than one stay.`;
    return stay.place === place ? [] : `Night ${day} is spent in ${stay.place}, not in ${place}.`;
  });
  return { problems, passed: "Every night has a stay, or is spent on the way." };
};
