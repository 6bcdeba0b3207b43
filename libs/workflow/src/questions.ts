// What asking, an answer or the deadline does to a run. Pure: the engine commits the result.
import type { AnswerRequest, TripState } from "@tripmate/contracts";
import { endRun, resumeRun, type Change, type TransitionContext } from "@tripmate/engine";
import { deadlineOf } from "./approval-terms.ts";
import { tripGraph } from "./graph.ts";
import type { QuestionRecord, TripMeta, TripRun, TripSnapshot } from "./meta.ts";

type TripChange = Change<TripMeta>;

function withQuestions(change: TripChange, questions: QuestionRecord[]): TripChange {
  return { ...change, run: { ...change.run, meta: { ...change.run.meta, questions } } };
}

export function openQuestionOf({ status, meta }: TripRun): QuestionRecord | undefined {
  return status === "awaiting_input" ? meta.questions.at(-1) : undefined;
}

/** Null unless a question is open. */
export function questionDeadlineOf(run: TripRun): number | null {
  const question = openQuestionOf(run);
  return question ? deadlineOf(run.meta.options, question) : null;
}

/** For a change that parks the run for input: keeps the question, and numbers its event. */
export function recordQuestion(change: TripChange, { question }: TripState): TripChange {
  if (!question) throw new Error("A run cannot await input without a question");
  const { questions } = change.run.meta;
  const number = questions.length + 1;
  const events = change.events.map((event) =>
    event.type === "run.awaiting_input" ? { ...event, data: { question: number } } : event,
  );
  const record = { ...question, number, createdAt: change.run.readyAt };
  return withQuestions({ ...change, events }, [...questions, record]);
}

/** Null unless an open question is past its deadline. */
export function expireQuestion(
  { run }: TripSnapshot,
  context: TransitionContext,
): TripChange | null {
  const isLate = context.now >= (questionDeadlineOf(run) ?? Infinity);
  return isLate ? endRun(run, "expired", context) : null;
}

/** Null unless the answer is to the open question. A late answer expires the run. */
export function answerQuestion(
  snapshot: TripSnapshot,
  { text, question_number }: AnswerRequest,
  context: TransitionContext,
): TripChange | null {
  const open = openQuestionOf(snapshot.run);
  if (!open || (question_number ?? open.number) !== open.number) return null;
  const expiry = expireQuestion(snapshot, context);
  if (expiry) return expiry;

  const answers = [...snapshot.state().answers, text];
  const resumed = resumeRun(snapshot, { graph: tripGraph, answer: { answers } }, context);
  return withQuestions(resumed, snapshot.run.meta.questions.with(-1, { ...open, answer: text }));
}

/** Whether this is the answer that its question took. With no number, that is the latest one. */
export function wasAnsweredWith({ meta }: TripRun, { text, question_number }: AnswerRequest) {
  const number = question_number ?? meta.questions.length;
  return meta.questions[number - 1]?.answer === text;
}
