import type { Plan, Prose } from "@tripmate/contracts";
import { wordingFor } from "@tripmate/travel/render/labels";
import { NOTHING_KEPT } from "./choosing/kept.ts";
import { budgetOf, costsOf } from "./costing.ts";
import { writeDay } from "./days/index.ts";
import { finishPlan } from "./finish.ts";
import { isEnglish } from "./language.ts";
import { withNearestTrip } from "./nearest-trip.ts";
import { describeTrip, titleOf } from "./overview.ts";
import { standingOf, stepsDown } from "./policy-standing.ts";
import { recommend } from "./recommendations.ts";
import { gatherParts } from "./sections.ts";
import { settle, type Settled } from "./settle.ts";
import { tasteOf } from "./taste.ts";
import { stopNames } from "./trip.ts";

function planOf({ trip, days, lastHours }: Settled, prose?: Prose): Plan {
  const { brief } = trip;
  const taste = tasteOf(trip);
  const language = prose ? brief.language : "en";
  const english = isEnglish(language);
  const voice = { ...wordingFor(language), english };
  const written = days.map((day) =>
    writeDay(
      trip,
      day,
      lastHours.find(({ frame }) => frame.day === day.frame.day),
      voice,
    ),
  );
  const costs = costsOf(trip, days, written);
  const parts = gatherParts({ ...trip, budget: costs && budgetOf(trip, costs) });
  const policy = standingOf(trip, costs);
  const assumptions = [...parts.assumptions, ...stepsDown(trip)];
  const { budget, summaries, weather } = parts;

  const description = describeTrip(trip, taste, [...days, ...lastHours]);
  const steppedDown = budget?.style !== undefined && budget.style !== brief.style;
  const summary = english
    ? [[description, ...summaries].filter(Boolean).join(" "), prose?.summary]
    : [prose?.summary || description, steppedDown && summaries.join(" ")];
  const route = stopNames(trip).join(" · ");
  const advice = [
    ...parts.recommendations,
    ...recommend(trip, taste, [...days, ...lastHours], weather),
  ];

  return finishPlan(
    trip,
    { ...parts, assumptions },
    {
      kind: "itinerary",
      title: english ? titleOf(brief) : prose?.title || route,
      language,
      summary: summary.filter(Boolean).join("\n\n"),
      weather,
      days: written,
      recommendations: [...(prose?.tips ?? []), ...(english ? advice : [])],
      gaps: [],
      ...(policy && { policy }),
    },
  );
}

/** Builds the plan around the chosen sights. Dates, legs, stays and sums are always set here. */
export function assemble(settled: Settled, prose?: Prose): Plan {
  return withNearestTrip(planOf(settled, prose), settled.trip, (other) =>
    planOf(settle(other, settled.days, NOTHING_KEPT)),
  );
}
