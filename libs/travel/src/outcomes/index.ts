import {
  isSection,
  type Requirement,
  type RequirementKind,
  type RequirementOf,
  type RequirementOutcome,
} from "@tripmate/contracts";
import type { Subject } from "../checks/check.ts";
import { subjectOf } from "../requirements.ts";
import { DAY_JUDGES } from "./days.ts";
import { judgeEdit, judgeJourney } from "./edits.ts";
import { MONEY_JUDGES } from "./money.ts";
import { POLICY_JUDGES } from "./policy.ts";
import { ROUTE_JUDGES } from "./route.ts";
import { STAY_JUDGES } from "./stays.ts";
import { met, metIf, unchecked, unmet, type Judges, type Judgement } from "./judgement.ts";

function judgeSection({ agent }: RequirementOf<"section">, { findings }: Subject): Judgement {
  const found = findings[agent];
  if (!isSection(found)) {
    return metIf(
      Boolean(found),
      `The plan has ${found ? "its" : "no"} ${subjectOf(agent)} details.`,
    );
  }
  return found.missing
    ? unmet(`${found.title} is missing from the plan.`)
    : unchecked(`See ${found.title} for what was found.`);
}

const JUDGES: Judges<RequirementKind> = {
  ...ROUTE_JUDGES,
  ...MONEY_JUDGES,
  ...DAY_JUDGES,
  ...STAY_JUDGES,
  ...POLICY_JUDGES,
  journey: judgeJourney,
  section: judgeSection,
  wish: () => unchecked("It was passed to the planner, and nothing can confirm the result."),
  question: () => unmet("A plan does not answer questions. Ask this on its own."),
  other: ({ reason }) => ({ status: "unread", detail: reason }),
  context: ({ reason }) => ({ status: "set_aside", detail: reason }),
};

function judge<Kind extends RequirementKind>(
  kind: Kind,
  one: RequirementOf<Kind>,
  subject: Subject,
): Judgement {
  return JUDGES[kind](one, subject);
}

/** An answer has no days, so only what it was asked can be held against it. */
function judgeAnswer(one: Requirement, subject: Subject): Judgement {
  if (one.kind === "other" || one.kind === "context") return judge(one.kind, one, subject);
  if (subject.brief.wants_trip) return unchecked("There is no trip to hold it against.");
  if (one.kind !== "question") return met("The answer takes it into account.");
  return subject.answered
    ? met("It is answered.")
    : unmet("TripMate's sources have no answer to this.");
}

function missingTrip({ plan, brief }: Subject): RequirementOutcome[] {
  if (plan.kind !== "answer" || !brief.wants_trip) return [];
  const why = brief.gaps[0] ?? "It names no place to go to.";
  return [
    {
      kind: "trip",
      quote: "A trip",
      source: "request",
      offset: null,
      ...unmet(`No trip was planned. ${why}`),
    },
  ];
}

/** Holds each requirement against the finished plan. */
export function outcomesOf(subject: Subject): RequirementOutcome[] {
  const outcomes = subject.brief.requirements.map((one): RequirementOutcome => {
    const { kind, quote, source, offset, doubt } = one;
    const judgement =
      subject.plan.kind === "answer"
        ? judgeAnswer(one, subject)
        : (judgeEdit(one, subject) ?? judge(kind, one, subject));
    const doubted = doubt &&
      judgement.status !== "unmet" && { status: "unread" as const, detail: doubt };
    return { kind, quote, source, offset, ...judgement, ...doubted };
  });
  return [...missingTrip(subject), ...outcomes];
}
