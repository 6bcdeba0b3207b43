import type { Brief, Leg, Place, PlanDay } from "@tripmate/contracts";
import { addDays, formatDate, monthName, monthOf } from "../calendar.ts";
import type { Subject } from "../checks/check.ts";
import { wayOf } from "../journey-times.ts";
import { sameName } from "../names.ts";
import { isAtOrIn } from "../places.ts";
import { counted, listed } from "../render/text.ts";
import { allOf, cabinName } from "../requirements.ts";
import { met, metIf, unchecked, unmet, type Judges } from "./judgement.ts";

/** The plan's days at a place, or at the stops that stand for it. */
export function daysAt(area: Place, { plan, brief }: Subject): PlanDay[] {
  const stops = brief.stops.filter(
    ({ place, destination }) => isAtOrIn(area, place) || destination === area.name,
  );
  return plan.days.filter((day) => stops.some(({ place }) => place.name === day.place));
}

const routeOf = ({ plan }: Subject): string[] => [...new Set(plan.days.map(({ place }) => place))];
const describeLegs = (legs: readonly Leg[]) =>
  listed(legs.map(({ from, to }) => `${from} to ${to}`));

const earlyStartOf = ({ days_early }: Brief) =>
  days_early ? `, starting ${counted(days_early, "day")} early to be in time` : "";

type Kinds = "origin" | "return_from" | "stop" | "order" | "dates" | "length" | "mode" | "cabin";

export const ROUTE_JUDGES: Judges<Kinds> = {
  origin(_, { plan }) {
    const start = plan.route.find(({ role }) => role === "origin");
    return start
      ? met(`The journey starts in ${start.name}.`)
      : unmet("The plan has no journey out.");
  },

  return_from({ place }, subject) {
    const endsThere = daysAt(place, subject).at(-1) === subject.plan.days.at(-1);
    return metIf(endsThere, `The trip ends in ${routeOf(subject).at(-1) ?? "no place"}.`);
  },

  stop({ name, place, stay }, subject) {
    if (!place) {
      return unchecked(`${name} spans several countries, so only the places named are planned.`);
    }
    const days = daysAt(place, subject);
    const early = days[0]?.day === 1 ? (subject.brief.days_early ?? 0) : 0;
    const [first, last] = [days[0]?.day, days.at(-1)?.day];
    if (first === undefined) return unmet(`No day is spent in ${name}.`);
    const nights = days.length - (last === subject.plan.days.length ? 1 : 0);
    const when = first === last ? `Day ${first}` : `Days ${first} to ${last ?? first}`;
    // People count the day on which they move on for either place, so "3 days" is also 3 nights.
    const count = stay && stay.count + early;
    const fits = !stay || count === nights || (stay.unit === "days" && count === nights + 1);
    return metIf(fits, `${when}, with ${counted(nights, "night")}.`);
  },

  order({ names, anchor }, subject) {
    const route = routeOf(subject);
    const { stops } = subject.brief;
    const positionsOf = (name: string) =>
      stops
        .filter(({ place, destination }) => sameName(place.name, name) || destination === name)
        .map(({ place }) => route.indexOf(place.name));
    const positions = names.flatMap(positionsOf);
    const inOrder = positions.every((position, index) => position > (positions[index - 1] ?? -1));
    const anchored = { first: positions[0] === 0, last: positions.at(-1) === route.length - 1 };
    return metIf(inOrder && (!anchor || anchored[anchor]), `The order is ${route.join(", ")}.`);
  },

  dates({ start, end, month }, { plan: { days }, brief }) {
    const [first, last] = [days[0]?.date, days.at(-1)?.date];
    if (!first || !last) {
      const forMonth = !start && !end && month !== null && month === brief.month;
      return forMonth ? met(`Planned for ${monthName(month)}.`) : unmet("The days carry no dates.");
    }
    const inMonth =
      start !== null || end !== null || [first, last].some((date) => monthOf(date) === month);
    const due = addDays(first, brief.days_early ?? 0);
    const holds = (start ?? due) === due && (end ?? last) === last && inMonth;
    return metIf(
      holds,
      `The trip is from ${formatDate(first)} to ${formatDate(last)}${earlyStartOf(brief)}.`,
    );
  },

  length: ({ days }, { plan, brief }) =>
    metIf(
      plan.days.length === days + (brief.days_early ?? 0),
      `The plan has ${counted(plan.days.length, "day")}${earlyStartOf(brief)}.`,
    ),

  mode({ mode, wanted, local }, { legs, brief }) {
    const using = legs.filter((leg) => wayOf(leg) === mode);
    if (!wanted) {
      if (using.length === 0) return met(`No leg is by ${mode}.`);
      return unmet(`No other way was found for ${describeLegs(using)}.`);
    }
    const between = legs.filter(({ from, to }) => ![from, to].includes(brief.origin?.name ?? ""));
    // With several stops, the way of travelling is about the tour and not the journey to it.
    const meant = local || (between.length > 0 && mode !== "flight") ? between : legs;
    if (meant.length === 0) return unchecked("The plan has no journey that this applies to.");
    const asked = allOf(brief.requirements, "mode").filter((other) => other.wanted);
    const flown = meant.filter(
      (leg) => leg.mode === "flight" && !asked.some((other) => other.mode === "flight"),
    );
    if (using.length === 0 || (flown.length > 0 && mode !== "ferry")) {
      const others = meant.filter((leg) => !using.includes(leg));
      return unmet(`No way by ${mode} was found for ${describeLegs(others)}.`);
    }
    return met(`By ${mode}: ${describeLegs(using)}.`);
  },

  cabin({ cabin }, { legs, plan }) {
    const flights = legs.filter(({ mode }) => mode === "flight");
    if (flights.length === 0) return unchecked("The plan has no flight.");
    if (flights.some((leg) => leg.cabin !== cabin)) return unmet("A flight is in another cabin.");
    const costed = plan.budget?.items.some(({ category }) => category === "flights");
    return met(`Flights are ${costed ? "costed" : "planned"} in ${cabinName(cabin)}.`);
  },
};
