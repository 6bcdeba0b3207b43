import { setTimeout as sleep } from "node:timers/promises";
import type { TripMateClient } from "@tripmate/client";
import type { ResumeRequest } from "@tripmate/contracts";
import type { Promised } from "./history.ts";
import { nullIf, persist } from "./persist.ts";
import type { Story } from "./stories.ts";
import type { Tally } from "./tally.ts";

export interface CallerParts {
  gateway: TripMateClient;
  /** The gateway and each copy of the approval service. Racing callers use them in turn. */
  approvalDesks: TripMateClient[];
  callbackUrl: string;
  tally: Tally;
  signal: AbortSignal;
}

const PAUSE_MS = 500;
const MOST_RETRIES = 3;
/** By then an ended run is in the archive, and on the replica unless a failover has undone it. */
const SECOND_LOOK_MS = 7000;

const nullIfTooLate = nullIf(409, 410);

/** The actions whose callers were told that they had won, and whether any got a 404. */
async function race(parts: CallerParts, id: string, racers: ResumeRequest[]) {
  const { gateway, approvalDesks, signal, tally } = parts;
  const winners: string[] = [];
  const replies = racers.map(async (body, at) => {
    const desk = approvalDesks[at % approvalDesks.length] ?? gateway;
    const send = () => desk.call("resume", { params: { id }, body, signal });
    const won = await persist(parts, send).catch(nullIfTooLate);
    tally.add(won ? "decisions acknowledged" : "decisions refused");
    if (won && body.action) winners.push(body.action);
  });
  const outcomes = await Promise.all(replies.map((reply) => reply.catch(nullIf(404))));
  return { winners, isDraftGone: outcomes.includes(null) };
}

/** Decides as the story says until the run ends, and gives its ending. */
async function follow(parts: CallerParts, story: Story, promised: Promised, id: string) {
  const { gateway, signal, tally } = parts;
  const target = { params: { id }, signal };

  for (let retries = 0; ;) {
    if (story.cancels) {
      await sleep(PAUSE_MS, null, { signal });
      await persist(parts, () => gateway.call("cancelRun", target)).catch(nullIfTooLate);
    }
    const run = await persist(parts, () => gateway.wait(id, { signal }));
    if (run.status === "failed" && retries++ < MOST_RETRIES) {
      tally.add(`runs retried after ${run.error?.code ?? "no error"}`);
      await persist(parts, () => gateway.call("retryRun", target)).catch(nullIfTooLate);
      continue;
    }
    if (run.status !== "awaiting_approval" || !run.approval) return run.status;

    const { revision } = run.approval;
    const racers = story.drafts?.[revision - 1] ?? [{ action: "approve" }];
    const { winners, isDraftGone } = await race(parts, run.approval.id, racers);
    promised.decisions.push(...winners.map((action) => ({ revision, action })));
    if (isDraftGone) promised.undone.push({ runId: id, event: "approval.requested" });
    if (winners.length === 0) await sleep(PAUSE_MS, null, { signal });
  }
}

/**
 * Plays one story to its end, noting in `promised` all that the fleet acknowledges on the way.
 * A while later it sends the request again, and plays on if that does not show the same ending.
 */
export async function playStory(parts: CallerParts, story: Story, promised: Promised) {
  const { gateway, callbackUrl, signal } = parts;
  const body = { ...story.request, external_id: promised.externalId, callback_url: callbackUrl };
  const headers = { "idempotency-key": promised.externalId };
  const submit = () => persist(parts, () => gateway.call("createRun", { body, headers, signal }));

  let run = await submit();
  for (;;) {
    const { id } = run;
    promised.runId = id;
    const ending = await follow(parts, story, promised, id).catch(nullIf(404));
    await sleep(ending ? SECOND_LOOK_MS : PAUSE_MS, null, { signal });
    run = await submit();
    if (run.id === id && run.status === ending) return;

    const isGone = ending === null || run.id !== id;
    promised.undone.push({ runId: id, event: isGone ? null : `run.${ending}` });
    if (run.id !== id) promised.decisions = [];
  }
}
