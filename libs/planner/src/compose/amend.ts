import type { Findings, Plan } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { Tools } from "@tripmate/tools";
import { mentions } from "@tripmate/travel/names";
import { listed } from "@tripmate/travel/render/text";
import { allOf } from "@tripmate/travel/requirements";
import { listChanges } from "./changes.ts";
import type { Drafted } from "./draft.ts";
import { PRICE_TOOLS, priceTrip } from "./prices.ts";
import { newWishes, redraw, type Redrawing } from "./redraw.ts";
import { lookUpHolidays } from "./research.ts";
import { stopNames } from "./trip.ts";

export const AMEND_TOOLS = [...PRICE_TOOLS, "get_holidays"] as const;
type AmendTools = Tools<(typeof AMEND_TOOLS)[number]>;

export interface Amendment extends Redrawing {
  changes: string[];
}

/** What the amended trip needs that no agent has looked up, which only a revision can get. */
export function missingFindings({ before, after }: Amendment): string[] {
  const { findings, brief: was } = before;
  const now = after.brief;
  if (was.kind === "answer" || now.kind === "answer") return ["a new answer"];
  const added = stopNames(after).filter((name) => !stopNames(before).includes(name));
  const moved = now.start_date !== was.start_date || now.month !== was.month;
  const newLimit = now.budget_limit !== was.budget_limit || now.nightly_limit !== was.nightly_limit;
  const newOrigin = now.origin?.name === was.origin?.name ? null : now.origin;
  const needs = [
    added.length > 0 && `research on ${listed(added)}`,
    findings.flight_agent && newOrigin && `flights from ${newOrigin.name}`,
    findings.weather_agent && moved && "the weather for the new dates",
    !findings.budget_agent && newLimit && "a costing of the trip",
    !findings.hotel_agent && now.wishes.stays.length > was.wishes.stays.length && "stays",
    ...newWishes({ before, after }).map(
      ({ about }) => about !== "days" && `new research on the ${about}`,
    ),
    ...allOf(now.requirements, "section").map(
      (section) =>
        !was.requirements.includes(section) &&
        !findings[section.agent] &&
        `the ${section.agent.replace("_", " ")}'s findings`,
    ),
  ];
  return needs.filter((need) => typeof need === "string");
}

/** Brings rates and holidays up to date where they changed, and drops gaps about dropped stops. */
async function refreshFindings({ before, after }: Amendment, tools: AmendTools): Promise<Findings> {
  const [was, now] = [before.brief, after.brief];
  const findings = structuredClone(after.findings);
  if (findings.budget_agent && now.currency !== was.currency) {
    findings.budget_agent = await priceTrip(after, tools);
  }
  if (findings.itinerary_agent && (now.start_date !== was.start_date || now.days > was.days)) {
    const { holidays, gaps } = await lookUpHolidays(now, tools);
    findings.itinerary_agent.holidays = holidays;
    findings.itinerary_agent.gaps.push(...gaps);
  }
  const kept = stopNames(after);
  const dropped = stopNames(before).filter((name) => !kept.includes(name));
  const isAbout = (gap: string, names: string[]) => names.some((name) => mentions(gap, name));
  for (const found of Object.values(findings)) {
    if (!found) continue;
    found.gaps = found.gaps.filter((gap) => !isAbout(gap, dropped) || isAbout(gap, kept));
  }
  return findings;
}

function styleOutOfReach({ before, after }: Amendment, { budget }: Plan): string[] {
  const { style } = after.brief;
  if (style === before.brief.style || !budget?.style || budget.style === style) return [];
  return [
    `The limit does not stretch to ${style}, so the trip is costed in ${budget.style} style.`,
  ];
}

/** Recomposes from the findings at hand. A model is asked only about wishes in free text. */
export async function amendPlan(
  amendment: Amendment,
  tools: AmendTools,
  model?: Model,
): Promise<Drafted> {
  const { after, draft } = amendment;
  const findings = await refreshFindings(amendment, tools);
  const { plan, prose } = await redraw({ ...amendment, after: { ...after, findings } }, model);
  if (findings.itinerary_agent && prose) findings.itinerary_agent.prose = prose;
  const changes = [
    ...listChanges(amendment.changes, draft, plan),
    ...styleOutOfReach(amendment, plan),
  ];
  return { plan: { ...plan, changes, amended: true }, findings };
}
