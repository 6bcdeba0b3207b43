import { TripMateError, type TripMateClient } from "@tripmate/client";
import type { Approval, Run, RunQuestion } from "@tripmate/contracts";
import type { Choice } from "../terminal/decision.ts";
import { say } from "../terminal/text.ts";
import { countPauses, followRun } from "./progress.ts";
import type { Reviewer } from "./reviewer.ts";

/** The text was not accepted, or someone else got there first. */
const REFUSALS = [400, 409, 422];

const isRefusal = (error: unknown): error is TripMateError =>
  error instanceof TripMateError && REFUSALS.includes(error.status);

/** Whether the approval is closed now, by this choice or by someone else's. */
async function sendChoice(client: TripMateClient, approval: Approval, choice: Choice) {
  try {
    await client.decide(approval.id, choice);
    return true;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const { status } = await client.call("getApproval", { params: { id: approval.id } });
    // A plain approve has nothing to correct, so asking again would never end.
    if (status === "pending" && choice.action === "approve") throw error;
    say(error.message);
    return status !== "pending";
  }
}

/** Whether the question is closed now, by this answer or in another way. */
async function sendAnswer(client: TripMateClient, id: string, question: RunQuestion, text: string) {
  try {
    await client.answer(id, text, { questionNumber: question.number });
    return true;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    say(error.message);
    return error.status === 409;
  }
}

/** Takes a run through its questions and drafts, until it ends or the reviewer leaves it parked. */
export async function reviewRun(
  client: TripMateClient,
  start: Run,
  reviewer: Reviewer,
  signal: AbortSignal,
): Promise<Run> {
  const followPast = followRun(client, start.id, signal);
  const isParked = start.steps.at(-1)?.status === "waiting";
  let run = await followPast(countPauses(start) - Number(isParked));

  for (;;) {
    let closed: boolean;
    if (run.question) {
      const text = await reviewer.answer(run.question);
      if (text === undefined) return run;
      closed = await sendAnswer(client, run.id, run.question, text);
    } else if (run.status === "awaiting_approval" && run.approval) {
      const choice = await reviewer.decide(run);
      if (!choice) return run;
      closed = await sendChoice(client, run.approval, choice);
    } else {
      return run;
    }
    if (closed) run = await followPast(countPauses(run));
  }
}
