import { TripMateError, type TripMateClient } from "@tripmate/client";
import type { Approval, Run } from "@tripmate/contracts";
import { renderForTerminal, renderParagraph, screenOf } from "../terminal/plan.ts";
import { openQuestions, type Answer } from "../terminal/question.ts";
import { say } from "../terminal/text.ts";
import { followRun } from "./progress.ts";

/** Gives the decision on a parked run, or undefined to leave it parked. */
export type Reviewer = (run: Run) => Promise<Answer | undefined>;

/** The feedback was not accepted, or someone else decided first. */
const REFUSALS = [400, 409, 422];

/** Shows each draft once, and asks on stdin. */
export function askingReviewer(): Reviewer {
  const ask = openQuestions();
  let shown: string | undefined;
  return ({ plan, approval, supervisor_reasoning: reasoning }) => {
    if (plan && approval?.draft_hash !== shown) {
      const screen = screenOf(process.stderr);
      if (reasoning && !shown) say(`\n${renderParagraph(reasoning, screen)}`);
      console.error(`\n${renderForTerminal(plan, screen)}`);
      shown = approval?.draft_hash;
    }
    if (approval?.notice) say(`\n${approval.notice}`);
    return ask();
  };
}

/** Whether the approval is closed now, by this answer or by someone else's. */
async function send(client: TripMateClient, approval: Approval, answer: Answer): Promise<boolean> {
  try {
    await client.decide(approval.id, answer);
    return true;
  } catch (error) {
    if (!(error instanceof TripMateError && REFUSALS.includes(error.status))) throw error;
    const { status } = await client.call("getApproval", { params: { id: approval.id } });
    // A plain approve has nothing to correct, so asking again would never end.
    if (status === "pending" && answer.action === "approve") throw error;
    say(error.message);
    return status !== "pending";
  }
}

/** Takes a run through its drafts, until it ends or the reviewer leaves it parked. */
export async function reviewRun(
  client: TripMateClient,
  start: Run,
  reviewer: Reviewer,
  signal: AbortSignal,
): Promise<Run> {
  const followTo = followRun(client, start.id, signal);
  const latest = start.approval?.revision ?? 0;
  let run = await followTo(start.status === "awaiting_approval" ? latest : latest + 1);

  while (run.status === "awaiting_approval" && run.approval) {
    const answer = await reviewer(run);
    if (!answer) break;
    if (await send(client, run.approval, answer)) run = await followTo(run.approval.revision + 1);
  }
  return run;
}
