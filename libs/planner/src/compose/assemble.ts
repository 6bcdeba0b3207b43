import type { Plan, Prose } from "@tripmate/contracts";
import { roomStyle } from "@tripmate/travel/costs";
import { wordingFor } from "@tripmate/travel/render/labels";
import { budgetAssumptions, budgetOf, budgetVerdict, savingAdvice } from "./budget-notes.ts";
import { writeDay } from "./days.ts";
import { finishPlan } from "./finish.ts";
import { isEnglish } from "./language.ts";
import { describeTrip, titleOf } from "./overview.ts";
import { recommend } from "./recommendations.ts";
import { chooseStays } from "./stays.ts";
import { tasteOf } from "./taste.ts";
import { stopNames, type Trip } from "./trip.ts";
import type { FilledDay } from "./visit.ts";
import { weatherOnRoute } from "./weather.ts";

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
  const route = stopNames(trip).join(" · ");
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
    stays: chooseStays(trip, roomStyle(brief, budget?.style ?? brief.style)),
    weather: weather.reports,
    days: days.map((day) => writeDay(trip, day, voice)),
    budget,
    recommendations: [...(prose?.tips ?? []), ...(english ? advice : [])],
    gaps: weather.gaps,
    assumptions: budget ? budgetAssumptions(trip, budget) : [],
  });
}
