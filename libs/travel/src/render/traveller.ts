// What of a plan is for its traveller. The policy and the approvers' words are not.
import { WITHIN_POLICY, type Plan, type RequirementOutcome } from "@tripmate/contracts";
import { FOR_APPROVERS, replacedBy, saysReplaced } from "../requirements.ts";
import type { PlanDocument } from "./document.ts";
import { layOut } from "./layout.ts";
import { inPlainWords } from "./old-words.ts";
import { travellersLabels } from "./traveller-labels.ts";

const isForTraveller = (sentence: string) =>
  !Object.values(FOR_APPROVERS).some((opening) => sentence.startsWith(opening));

const TRAVELLERS_SOURCES = new Set(["request", "trip", "answer"]);

/** What the traveller asked for, including what an approver has since overruled. */
function ownRequirements(all: RequirementOutcome[]): RequirementOutcome[] {
  const own = all.filter(({ source }) => TRAVELLERS_SOURCES.has(source));
  const ownSecondThoughts = new Set(own.map(({ quote }) => replacedBy(quote)));
  const isOverruled = ({ detail }: RequirementOutcome) =>
    saysReplaced(detail) && !ownSecondThoughts.has(detail);
  const overruled = {
    status: "unmet",
    detail: "This was changed when the plan was reviewed.",
  } as const;
  return own.map((one) => (isOverruled(one) ? { ...one, ...overruled } : one));
}

export function travellersPlan(stored: Plan): Plan {
  const { policy, ...plan } = inPlainWords(stored);
  const requirements = ownRequirements(plan.requirements ?? []);
  const said = new Set([...requirements.map(({ detail }) => detail), ...plan.gaps]);
  // `request_met` quotes the approvers too, and the requirements say the rest.
  const checks = plan.checks.filter(
    ({ name, detail }) => name !== WITHIN_POLICY && name !== "request_met" && !said.has(detail),
  );
  return {
    ...plan,
    requirements,
    checks,
    gaps: plan.gaps.filter(isForTraveller),
    assumptions: plan.assumptions.filter(isForTraveller),
    changes: plan.changes.filter(isForTraveller),
  };
}

export function layOutForTraveller(plan: Plan): PlanDocument {
  const label = travellersLabels(plan.language);
  const headings = { failedChecks: label("pleaseNote"), gaps: label("notConfirmed") };
  return layOut(travellersPlan(plan), headings);
}
