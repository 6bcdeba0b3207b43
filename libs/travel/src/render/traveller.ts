// What of a plan is for its traveller. The policy and the approvers' words are not.
import { WITHIN_POLICY, type Check, type Plan, type RequirementOutcome } from "@tripmate/contracts";
import { FOR_APPROVERS, replacedBy, saysReplaced } from "../requirements.ts";
import type { PlanDocument } from "./document.ts";
import { layOut } from "./layout.ts";
import { inPlainWords } from "./old-words.ts";
import { travellersLabels } from "./traveller-labels.ts";

const TRAVELLERS_SOURCES = new Set(["request", "trip", "answer"]);

const isOwn = ({ source }: RequirementOutcome) => TRAVELLERS_SOURCES.has(source);

const QUOTED = /"([^"]*)"/g;

/** A note on how words were read quotes them. After a review, only the traveller's own may be quoted. */
function sentencesForTraveller(sentences: string[], plan: Plan): string[] {
  const { requirements = [], changes } = plan;
  const wasReviewed =
    changes.length > 0 || requirements.some(({ source }) => source === "feedback");
  const ownQuotes = requirements.filter(isOwn).map(({ quote }) => quote);
  const quotesOthers = (sentence: string) =>
    Array.from(sentence.matchAll(QUOTED)).some(
      ([, words = ""]) => !ownQuotes.some((quote) => quote.includes(words)),
    );
  return sentences
    .filter((one) => !Object.values(FOR_APPROVERS).some((opening) => one.startsWith(opening)))
    .filter((one) => !(wasReviewed && quotesOthers(one)));
}

/**
 * What the traveller asked for. What an approver overruled is no longer judged, and a later change
 * may have brought it back, so it is neither met nor unmet.
 */
function ownRequirements(all: RequirementOutcome[]): RequirementOutcome[] {
  const own = all.filter(isOwn);
  const ownSecondThoughts = new Set(own.map(({ quote }) => replacedBy(quote)));
  const isOverruled = ({ detail }: RequirementOutcome) =>
    saysReplaced(detail) && !ownSecondThoughts.has(detail);
  const overruled = {
    status: "unchecked",
    detail: "This part of the trip was changed in review, so the plan may differ.",
  } as const;
  return own.map((one) => (isOverruled(one) ? { ...one, ...overruled } : one));
}

/** A booking that has to be changed concerns the traveller, whoever said that it was made. */
function bookingsToChange(all: RequirementOutcome[]): Check[] {
  return all
    .filter(({ kind, status }) => kind === "booked" && status === "unmet")
    .map(({ detail }) => ({ name: "booking", passed: false, detail }));
}

/** It has no changes, which quote approvers and are about drafts that the traveller never saw. */
export function travellersPlan(stored: Plan): Plan {
  const { policy, changed, ...plan } = inPlainWords(stored);
  const requirements = ownRequirements(plan.requirements ?? []);
  const said = new Set([...requirements.map(({ detail }) => detail), ...plan.gaps]);
  // `request_met` quotes the approvers too, and the requirements say the rest.
  const checks = [...plan.checks, ...bookingsToChange(plan.requirements ?? [])].filter(
    ({ name, detail }) => name !== WITHIN_POLICY && name !== "request_met" && !said.has(detail),
  );
  return {
    ...plan,
    requirements,
    checks,
    gaps: sentencesForTraveller(plan.gaps, plan),
    assumptions: sentencesForTraveller(plan.assumptions, plan),
    changes: [],
  };
}

export function layOutForTraveller(plan: Plan): PlanDocument {
  const label = travellersLabels(plan.language);
  const headings = { failedChecks: label("pleaseNote"), gaps: label("notConfirmed") };
  return layOut(travellersPlan(plan), headings);
}
