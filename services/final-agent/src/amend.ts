import type { AmendTools, Specialist } from "@tripmate/agent";
import type { Findings, Plan } from "@tripmate/contracts";
import { changedParts } from "@tripmate/itinerary/changed-parts";
import { listChanges } from "@tripmate/itinerary/changes";
import { newWishes, redraw, type Redrawing } from "@tripmate/itinerary/redraw";
import { stopNames } from "@tripmate/itinerary/trip";
import type { Model } from "@tripmate/models";
import { mentions } from "@tripmate/travel/names";
import { listed } from "@tripmate/travel/render/text";
import { allOf, subjectOf } from "@tripmate/travel/requirements";

export interface Amendment extends Redrawing {
  team: readonly Specialist[];
  changes: string[];
}

/** What the amended trip needs that no agent has looked up, which only a revision can get. */
export function missingFindings(amendment: Amendment): string[] {
  const { before, after, team } = amendment;
  const { findings, brief: was } = before;
  const now = after.brief;
  if (was.kind === "answer" || now.kind === "answer") return ["a new answer"];
  const added = stopNames(after).filter((name) => !stopNames(before).includes(name));
  const needs = [
    added.length > 0 && `research on ${listed(added)}`,
    ...team.map((agent) => agent.amendmentNeeds?.(amendment)),
    ...newWishes({ before, after }).map(
      ({ about }) => about !== "days" && `new research on the ${about}`,
    ),
    ...allOf(now.requirements, "section").map(
      (section) =>
        !was.requirements.includes(section) &&
        !findings[section.agent] &&
        `the ${subjectOf(section.agent)} details`,
    ),
  ];
  return needs.filter((need) => typeof need === "string");
}

/** Lets each agent bring its findings up to date, and drops gaps about dropped stops. */
async function amendFindings(amendment: Amendment, tools: AmendTools): Promise<Findings> {
  const { before, after, team } = amendment;
  const kept = stopNames(after);
  const dropped = stopNames(before).filter((name) => !kept.includes(name));
  const isAbout = (gap: string, names: string[]) => names.some((name) => mentions(gap, name));
  const findings: Findings = {};
  for (const { name, amend } of team) {
    const earlier = after.findings[name];
    if (!earlier) continue;
    const soFar = { ...after, findings: { ...after.findings, ...findings } };
    const found = (await amend?.({ ...amendment, after: soFar }, tools)) ?? earlier;
    const gaps = found.gaps.filter((gap) => !isAbout(gap, dropped) || isAbout(gap, kept));
    findings[name] = { ...found, gaps };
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
): Promise<{ plan: Plan; findings: Findings }> {
  const { after, draft } = amendment;
  const findings = await amendFindings(amendment, tools);
  const { plan, prose } = await redraw({ ...amendment, after: { ...after, findings } }, model);
  if (findings.itinerary_agent && prose) findings.itinerary_agent.prose = prose;
  const changes = [
    ...listChanges(amendment.changes, draft, plan),
    ...styleOutOfReach(amendment, plan),
  ];
  return {
    plan: { ...plan, changes, changed: changedParts(draft, plan), amended: true },
    findings,
  };
}
