import type { TripMateClient } from "@tripmate/client";
import { RunRequest } from "@tripmate/contracts";
import type { Env } from "@tripmate/platform";
import { exitCodeOf, stopRequested } from "@tripmate/platform/signals";
import { UsageError } from "../exit.ts";
import { withFleet } from "../fleet/client.ts";
import { howToResume, reportOutcome } from "../planning/outcome.ts";
import { reviewRun } from "../planning/review.ts";
import { absentReviewer, askingReviewer, type Reviewer } from "../planning/reviewer.ts";
import { say } from "../terminal/text.ts";

export interface PlanOptions {
  readonly approve?: true;
  readonly json?: true;
  readonly resume?: string;
  readonly agent?: readonly string[];
}

/** Here as well as in the gateway, so that a mistake does not wait for a fleet to start. */
function checkRequest(query: string, { resume }: PlanOptions): void {
  if (resume) {
    if (query) throw new UsageError("Give either a request or --resume, not both.");
    return;
  }
  if (!query.trim()) {
    throw new UsageError('Say what to plan, as in: tripmate plan "5 days in Dubai from Delhi"');
  }
  const problem = RunRequest.safeParse({ query }).error?.issues[0];
  if (problem) throw new UsageError(`The request ${problem.message}`);
}

function reviewerFor({ approve, json }: PlanOptions): Reviewer {
  if (approve) return absentReviewer({ action: "approve" });
  // A program that wants JSON often leaves stdin open, and will never write to it.
  if (json && !process.stdin.isTTY) return absentReviewer();
  return askingReviewer();
}

/** Only a person at a terminal can answer a question that nobody could foresee. */
function requestFor(query: string, { approve, json }: PlanOptions): RunRequest {
  const isAttended = process.stdin.isTTY && process.stderr.isTTY && !approve && !json;
  return isAttended ? { query, clarify: true } : { query };
}

async function planWith(client: TripMateClient, query: string, options: PlanOptions) {
  const leaving = new AbortController();
  let runId: string | undefined;

  async function submitAndReview() {
    const run = options.resume
      ? await client.getRun(options.resume)
      : await client.submit(requestFor(query, options));
    runId = run.id;
    say(`Planning (${run.id})`);
    return reviewRun(client, run, reviewerFor(options), leaving.signal);
  }

  try {
    const outcome = await Promise.race([stopRequested(), submitAndReview()]);
    if (typeof outcome !== "string") return reportOutcome(outcome, options.json ?? false);
    if (runId) say(`\n${howToResume(runId)}`);
    return exitCodeOf(outcome);
  } catch (error) {
    if (runId) say(howToResume(runId));
    throw error;
  } finally {
    leaving.abort();
  }
}

export async function plan(query: string, options: PlanOptions, env: Env): Promise<number> {
  checkRequest(query, options);
  return withFleet(env, ({ client }) => planWith(client, query, options), {
    agentFiles: options.agent,
  });
}
