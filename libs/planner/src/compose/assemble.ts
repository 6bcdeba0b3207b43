import { AGENT_ORDER, type Plan, type Prose } from "@tripmate/contracts";
import { checkPlan } from "@tripmate/travel/checks/index";
import { wordingFor } from "@tripmate/travel/render/labels";
import { listed } from "@tripmate/travel/render/text";
import { budgetAssumptions, budgetOf, budgetVerdict, savingAdvice } from "./budget-notes.ts";
import { writeDay } from "./days.ts";
import { describeTrip, recommend, titleOf } from "./overview.ts";
import { chooseStays } from "./stays.ts";
import { tasteOf, unservedPreferences } from "./taste.ts";
import type { Trip } from "./trip.ts";
import type { FilledDay } from "./visit.ts";
import { weatherOnRoute } from "./weather.ts";
import { unmetWishes } from "./wishes.ts";

export type Draft = Omit<Plan, "route" | "checks" | "changes" | "amended">;

export const isEnglish = (language: string): boolean => /^en\b/i.test(language);

/** Adds the route and what the brief and the agents could not settle, then runs the checks. */
export function finishPlan(trip: Trip, draft: Draft): Plan {
  const { brief, findings } = trip;
  const points = [
    ...(brief.origin ? [{ ...brief.origin, role: "origin" as const }] : []),
    ...brief.stops.map(({ place }) => ({ ...place, role: "stop" as const })),
  ];
  const found = AGENT_ORDER.flatMap((agent) => findings[agent]?.gaps ?? []);
  const ends = [brief.stops.at(0), brief.stops.at(-1)].map((stop) => stop?.place.name);
  const gateways = findings.flight_agent?.gateways.filter(({ place }) => ends.includes(place));
  const plan = {
    ...draft,
    ...(gateways && !brief.origin ? { gateways } : {}),
    route: points.map(({ name, role, latitude, longitude }) => ({
      name,
      role,
      latitude,
      longitude,
    })),
    recommendations: [...new Set(draft.recommendations)],
    gaps: [...new Set([...brief.gaps, ...found, ...draft.gaps])],
    assumptions: [...new Set([...brief.assumptions, ...draft.assumptions])],
    changes: [],
    amended: false,
  };
  return { ...plan, checks: checkPlan({ ...trip, plan }) };
}

/** Builds the plan around the chosen sights. Dates, legs, stays and sums are always set here. */
export function assemble(trip: Trip, days: readonly FilledDay[], prose?: Prose): Plan {
  const { brief, findings } = trip;
  const taste = tasteOf(trip);
  const language = prose ? brief.language : "en";
  const english = isEnglish(language);
  const voice = { ...wordingFor(language), english };
  const budget = budgetOf(trip);
  const weather = weatherOnRoute(trip);

  const description = describeTrip(trip, taste, days);
  const verdict = budget && budgetVerdict(trip, budget);
  const steppedDown = budget?.style !== undefined && budget.style !== brief.style;
  const summary = english
    ? [[description, verdict].filter(Boolean).join(" "), prose?.summary]
    : [prose?.summary || description, steppedDown && verdict];
  const route = brief.stops.map(({ place }) => place.name).join(" · ");
  const unserved = prose ? [] : unservedPreferences(trip.preferences);
  const advice = [
    ...(budget ? savingAdvice(budget) : []),
    ...recommend(trip, taste, days, weather.reports),
  ];

  return finishPlan(trip, {
    kind: "itinerary",
    title: english ? titleOf(brief) : prose?.title || route,
    language,
    summary: summary.filter(Boolean).join("\n\n"),
    flights: findings.flight_agent ? trip.legs : [],
    stays: chooseStays(trip, budget?.style ?? brief.style),
    weather: weather.reports,
    days: days.map((day) => writeDay(trip, day, voice)),
    budget,
    recommendations: [...(prose?.tips ?? []), ...(english ? advice : [])],
    gaps: [
      ...weather.gaps,
      ...(unserved.length > 0 ? [`The guide cannot plan for: ${listed(unserved)}.`] : []),
      ...unmetWishes(trip, taste, days).map((name) => `No day has time for ${name}.`),
    ],
    assumptions: budget ? budgetAssumptions(trip, budget) : [],
  });
}
