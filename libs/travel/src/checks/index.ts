import { WITHIN_POLICY, type Check } from "@tripmate/contracts";
import { agentsAnswered } from "./agents-answered.ts";
import { budgetAddsUp, withinBudget } from "./budget.ts";
import type { Rule, Subject } from "./check.ts";
import { dates, dayCount, stayEveryNight, travelTime } from "./days.ts";
import { noRepeatedSights, sightsInPlace, traceable } from "./grounding.ts";
import { optionsFit } from "./options.ts";
import { withinPolicy } from "./policy.ts";
import { requestMet } from "./request-met.ts";
import { destinationsVisited, routeOrder } from "./route.ts";
import { scheduleWorks } from "./schedule.ts";

const MAX_PROBLEMS_SHOWN = 5;

const FOR_ITINERARIES: Record<string, Rule> = {
  day_count: dayCount,
  dates,
  destinations_visited: destinationsVisited,
  route_order: routeOrder,
  travel_time: travelTime,
  stay_every_night: stayEveryNight,
  no_repeated_sights: noRepeatedSights,
  sights_in_place: sightsInPlace,
  schedule_works: scheduleWorks,
  options_fit: optionsFit,
  [WITHIN_POLICY]: withinPolicy,
};

const FOR_ALL: Record<string, Rule> = {
  traceable,
  budget_adds_up: budgetAddsUp,
  within_budget: withinBudget,
  request_met: requestMet,
  agents_answered: agentsAnswered,
};

export const CHECK_NAMES = Object.keys({ ...FOR_ITINERARIES, ...FOR_ALL });

function describe(problems: string[]): string {
  const hidden = problems.length - MAX_PROBLEMS_SHOWN;
  const more = hidden > 0 ? [`And ${hidden} more.`] : [];
  return [...problems.slice(0, MAX_PROBLEMS_SHOWN), ...more].join(" ");
}

/** Runs every check that applies. One that needs a skipped agent is left out, not passed. */
export function checkPlan(subject: Subject): Check[] {
  const rules = subject.plan.kind === "answer" ? FOR_ALL : { ...FOR_ITINERARIES, ...FOR_ALL };
  return Object.entries(rules).flatMap(([name, rule]) => {
    const result = rule(subject);
    if (!result) return [];
    const passed = result.problems.length === 0;
    return { name, passed, detail: passed ? result.passed : describe(result.problems) };
  });
}
