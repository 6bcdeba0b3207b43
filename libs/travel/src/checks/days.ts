import { addDays } from "../calendar.ts";
import { hoursOnTheDay } from "../journey-hours.ts";
import { counted } from "../render/text.ts";
import { isBooked } from "../requirements.ts";
import { sightHours, sightsOn } from "../sights.ts";
import { sum } from "../sum.ts";
import type { Rule } from "./check.ts";

/** The most that sights and travel together may take of a day that has sights. */
const LONGEST_DAY_HOURS = 13;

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

export const travelTime: Rule = ({ plan, legs, brief }) => ({
  problems: plan.days.flatMap(({ day, activities }) => {
    const journeys = legs.filter((leg) => leg.day === day);
    if (activities.filter(({ kind }) => kind === "travel").length < journeys.length) {
      return `Day ${day} leaves no time for the journey.`;
    }
    const sights = sightsOn({ activities });
    const travelling = sum(journeys.map((leg) => hoursOnTheDay(leg, brief)));
    const hours = travelling + sightHours({ activities });
    // A day trip alone is as long as it is.
    const crowded = sights.length > 0 && sights.length + journeys.length > 1;
    return crowded && hours > LONGEST_DAY_HOURS
      ? `Day ${day} holds ${Math.round(hours)} hours of sights and travel, which is too many.`
      : [];
  }),
  passed: "Every journey has its time, and no day is overfull.",
});

export const stayEveryNight: Rule = ({ plan, brief, findings }) => {
  if (!findings.hotel_agent || isBooked(brief.requirements, "stays")) return null;
  const problems = plan.days.slice(0, -1).flatMap(({ day, place }) => {
    const [stay, second] = plan.stays.filter(
      ({ first_day, nights }) => first_day <= day && day < first_day + nights,
    );
    if (!stay) return `Night ${day} has no stay.`;
    if (second) return `Night ${day} has more than one stay.`;
    return stay.place === place ? [] : `Night ${day} is spent in ${stay.place}, not in ${place}.`;
  });
  return { problems, passed: "Every night has a stay." };
};
