import type { Coordinates } from "@tripmate/contracts";
import { addDays } from "../calendar.ts";
import { sum } from "../costs.ts";
import { distanceKm } from "../geo.ts";
import { doorToDoorHours } from "../legs.ts";
import { sameName } from "../names.ts";
import { counted } from "../render/text.ts";
import type { Rule } from "./check.ts";

/** The most that sights and travel together may take of a day that has sights. */
export const LONGEST_DAY_HOURS = 13;
export const USUAL_VISIT_HOURS = 1.5;

const DETOUR = { factor: 1.5, km: 500 };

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

export const destinationsVisited: Rule = ({ plan, brief, requested }) => {
  const visited = brief.stops.filter(({ place }) => plan.days.some((d) => d.place === place.name));
  const served = visited.flatMap(({ destination, place }) => [
    destination,
    place.name,
    place.country_name,
    place.region ?? "",
  ]);
  const wanted = new Set([...requested, ...brief.stops.map(({ place }) => place.name)]);
  return {
    problems: [...wanted]
      .filter((name) => !served.some((place) => sameName(place, name)))
      .map((name) => `No day is spent in ${name}.`),
    passed: "Every destination is visited.",
  };
};

function pathKm(points: readonly Coordinates[]): number {
  return sum(points.slice(1).map((point, index) => distanceKm(points[index] ?? point, point)));
}

function nearestFirst(start: Coordinates, points: readonly Coordinates[]): Coordinates[] {
  const [next, ...rest] = points.toSorted((a, b) => distanceKm(start, a) - distanceKm(start, b));
  return next ? [start, ...nearestFirst(next, rest)] : [start];
}

export const routeOrder: Rule = ({ plan, brief }) => {
  const changesPlace = (name: string, index: number, names: string[]) => name !== names[index - 1];
  const taken = plan.days.map(({ place }) => place).filter(changesPlace);
  const meant = brief.stops
    .map(({ place }) => place.name)
    .filter((name) => taken.includes(name))
    .filter(changesPlace);
  const problems = [];
  if (taken.join() !== meant.join()) {
    problems.push(`The days go ${taken.join(" → ")}, but the route is ${meant.join(" → ")}.`);
  }
  const home = brief.origin ? [brief.origin] : [];
  const [start, ...rest] = [...home, ...brief.stops.map(({ place }) => place)];
  if (start) {
    const km = pathKm([start, ...rest, ...home]);
    const shorterKm = pathKm([...nearestFirst(start, rest), ...home]);
    if (km > shorterKm * DETOUR.factor + DETOUR.km) {
      problems.push(
        `The route doubles back: another order saves ${Math.round(km - shorterKm)} km.`,
      );
    }
  }
  return { problems, passed: "The stops follow one another without a long detour." };
};

export const travelTime: Rule = ({ plan, legs }) => ({
  problems: plan.days.flatMap(({ day, activities }) => {
    const journeys = legs.filter((leg) => leg.day === day);
    if (activities.filter(({ kind }) => kind === "travel").length < journeys.length) {
      return `Day ${day} leaves no time for the journey.`;
    }
    const sights = activities.filter(({ kind }) => kind === "sight");
    const hours = sum([
      ...journeys.map(doorToDoorHours),
      ...sights.map((sight) => sight.hours ?? USUAL_VISIT_HOURS),
    ]);
    // A day trip alone is as long as it is.
    const crowded = sights.length > 0 && sights.length + journeys.length > 1;
    return crowded && hours > LONGEST_DAY_HOURS
      ? `Day ${day} holds ${Math.round(hours)} hours of sights and travel, which is too many.`
      : [];
  }),
  passed: "Every journey has its time, and no day is overfull.",
});
