// The words of each notice, whatever carries it. Pure.
import type { Plan } from "@tripmate/contracts";
import { describeActor } from "@tripmate/contracts/actor-wording";
import type { Ending } from "@tripmate/engine";
import { inMoney } from "@tripmate/travel/render/measures";
import { inPlainWords } from "@tripmate/travel/render/old-words";
import { concernSentence, uncheckedOf } from "@tripmate/travel/render/requirements";
import { travellersPlan } from "@tripmate/travel/render/traveller";
import {
  approversOf,
  attributionOf,
  deadlineOf,
  needsReason,
  type ApprovalRecord,
  type QuestionRecord,
  type Signature,
  type TripRun,
} from "@tripmate/workflow";
import type { Asking, News } from "./news.ts";
import { tidied, type Notice } from "./notice.ts";
import { partsOf } from "./plan-parts.ts";

export interface Trip {
  run: TripRun;
  plan: Plan | null;
  /** If so, no link decides by itself, and no deadline approves. */
  requiresSignIn: boolean;
}

type Wording = Partial<Omit<Notice, "link">> & Pick<Notice, "headline">;

const ASKING_HEADLINES: Record<Asking, string> = {
  requested: "Approval needed",
  reminded: "Reminder, approval needed",
  escalated: "Still undecided, approval needed",
  reassigned: "Handed over, approval needed",
};

const DECISION_HEADLINES = {
  approve: "Draft approved",
  amend: "Changes asked for",
  revise: "New draft asked for",
  reject: "Draft rejected",
};

const ENDINGS: Record<Ending, { headline: string; paragraphs: string[] }> = {
  completed: { headline: "Plan ready", paragraphs: [] },
  rejected: { headline: "Trip rejected", paragraphs: [] },
  expired: { headline: "Trip request expired", paragraphs: ["Nobody answered in time."] },
  cancelled: { headline: "Trip request cancelled", paragraphs: ["No plan will follow."] },
  blocked: {
    headline: "Request declined",
    paragraphs: ["It could not be taken as a request to plan a trip."],
  },
  failed: {
    headline: "Trip could not be planned",
    paragraphs: ["Something went wrong while planning. It can be tried again."],
  },
};

/** The reader's time zone is not known. */
const DEADLINE = new Intl.DateTimeFormat("en-GB", {
  dateStyle: "full",
  timeStyle: "short",
  timeZone: "UTC",
});
const deadlineInWords = (time: number) => `${DEADLINE.format(time)} UTC`;

const ANY_OF = new Intl.ListFormat("en-GB", { type: "disjunction" });

const fact = (label: string, value: string | null | undefined) => (value ? [{ label, value }] : []);

function requesterFact({ meta: { requester } }: TripRun) {
  return fact("Asked for by", requester?.name ?? requester?.email);
}

function stageFact({ stage }: ApprovalRecord) {
  if (!stage) return [];
  const place = stage.needed.indexOf(stage.name) + 1;
  const count = stage.needed.length;
  return fact("Stage", count > 1 ? `${stage.name} (${place} of ${count})` : stage.name);
}

function signatureFact(label: string, signature: Signature | undefined) {
  return fact(label, signature && describeActor(attributionOf(signature)));
}

function decisionFacts(verdict: ApprovalRecord["verdict"]) {
  return [...signatureFact("Decided by", verdict), ...fact("Comment", verdict?.feedback)];
}

function endingFacts({ meta }: TripRun, ending: Ending) {
  const verdict = meta.approvals.at(-1)?.verdict;
  if (ending === "completed") return signatureFact("Approved by", verdict);
  if (ending === "cancelled") return signatureFact("Cancelled by", meta.cancelledBy);
  return ending === "rejected" ? decisionFacts(verdict) : [];
}

function askingWords(
  { run, plan, requiresSignIn }: Trip,
  asking: Asking,
  approval: ApprovalRecord,
): Wording {
  const { options, approvals } = run.meta;
  const before = approvals[approval.revision - 2];
  const parts = plan && partsOf(inPlainWords(plan));
  const isNewDraft = before !== undefined && before.draftHash !== approval.draftHash;
  const approvesItself =
    !requiresSignIn && options.on_timeout === "approve" && approval.failedChecks.length === 0;
  return {
    headline: ASKING_HEADLINES[asking],
    paragraphs: [
      isNewDraft ? "This draft follows feedback on an earlier one." : "",
      approval.notice ?? "",
      parts?.summary ?? "",
      needsReason(approval) ? "It is outside the travel policy, so approving needs a reason." : "",
    ],
    facts: [
      ...(parts?.costs ?? []),
      ...requesterFact(run),
      ...stageFact(approval),
      ...fact("Waiting for", ANY_OF.format(approversOf(options, approval))),
      ...fact("Decide by", deadlineInWords(deadlineOf(options, approval))),
      ...fact("If nobody decides", approvesItself ? "It is approved" : null),
    ],
    list: parts?.problems ?? null,
    smallPrint: parts?.credits ?? [],
  };
}

/** The run's plan may be a later draft by now, so the figures are the approval's own. */
function decisionWords({ run }: Trip, approval: ApprovalRecord): Wording {
  const { verdict, total } = approval;
  return {
    headline: verdict ? DECISION_HEADLINES[verdict.action] : "Draft closed",
    facts: [
      ...fact("Total", total && inMoney(total)),
      ...requesterFact(run),
      ...stageFact(approval),
      ...decisionFacts(verdict),
    ],
  };
}

function questionWords({ run }: Trip, question: QuestionRecord): Wording {
  return {
    headline: "A question before the trip is planned",
    paragraphs: [question.text],
    facts: [
      ...requesterFact(run),
      ...fact("Answer by", deadlineInWords(deadlineOf(run.meta.options, question))),
    ],
    list: { heading: "Likely answers", items: question.options, isWarning: false },
  };
}

function endingWords({ run, plan }: Trip, ending: Ending): Wording {
  const facts = [...requesterFact(run), ...endingFacts(run, ending)];
  if (ending !== "completed" || !plan) return { ...ENDINGS[ending], facts };
  const theirs = travellersPlan(plan);
  const { summary, costs, problems, credits } = partsOf(theirs);
  const items = [...problems.items, ...uncheckedOf(theirs).map(concernSentence)];
  return {
    ...ENDINGS.completed,
    paragraphs: [summary],
    facts: [...costs, ...facts],
    list: { ...problems, heading: "Worth knowing", items },
    smallPrint: credits,
  };
}

function wordsFor(trip: Trip, news: News): Wording {
  switch (news.kind) {
    case "asking":
      return askingWords(trip, news.asking, news.approval);
    case "decision":
      return decisionWords(trip, news.approval);
    case "question":
      return questionWords(trip, news.question);
    case "ending":
      return endingWords(trip, news.ending);
  }
}

export function noticeOf(trip: Trip, news: News, link: Notice["link"]): Notice {
  const blank = { paragraphs: [], facts: [], list: null, smallPrint: [] };
  return tidied({ ...blank, title: trip.plan?.title ?? null, link, ...wordsFor(trip, news) });
}
