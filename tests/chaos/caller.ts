import { setTimeout as sleep } from "node:timers/promises";
import { TripMateError, type TripMateClient } from "@tripmate/client";
import type { ResumeRequest } from "@tripmate/contracts";
import type { Promised } from "./history.ts";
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

const UNAVAILABLE = new Set([502, 503, 504]);
const PAUSE_MS = 500;
const MOST_RETRIES = 3;

/** Repeats a request for as long as the fleet is unavailable. Any other refusal is thrown. */
async function persist<Reply>({ tally, signal }: CallerParts, send: () => Promise<Reply>) {
  for (;;) {
    try {
      return await send();
    } catch (error) {
      if (error instanceof TripMateError && !UNAVAILABLE.has(error.status)) throw error;
      tally.add("requests repeated");
      await sleep(PAUSE_MS, null, { signal });
    }
  }
}

function nullIfTooLate(error: unknown): null {
  if (error instanceof TripMateError && [409, 410].includes(error.status)) return null;
  throw error;
}

/** The actions whose callers were told that they had won. */
async function race(parts: CallerParts, id: string, racers: ResumeRequest[]): Promise<string[]> {
  const { gateway, approvalDesks, signal, tally } = parts;
  const replies = racers.map(async (body, at) => {
    const desk = approvalDesks[at % approvalDesks.length] ?? gateway;
    const send = () => desk.call("resume", { params: { id }, body, signal });
    const won = await persist(parts, send).catch(nullIfTooLate);
    tally.add(won ? "decisions acknowledged" : "decisions refused");
    return won && body.action ? [body.action] : [];
  });
  return (await Promise.all(replies)).flat();
}

/** Plays one story to its end, noting in `promised` all that the fleet acknowledges on the way. */
export async function playStory(parts: CallerParts, story: Story, promised: Promised) {
  const { gateway, callbackUrl, signal, tally } = parts;
  const body = { ...story.request, external_id: promised.externalId, callback_url: callbackUrl };
  const headers = { "idempotency-key": promised.externalId };
  const { id } = await persist(parts, () => gateway.call("createRun", { body, headers, signal }));
  promised.runId = id;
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
    if (run.status !== "awaiting_approval" || !run.approval) return;

    const { revision } = run.approval;
    const racers = story.drafts?.[revision - 1] ?? [{ action: "approve" }];
    const winners = await race(parts, run.approval.id, racers);
    promised.decisions.push(...winners.map((action) => ({ revision, action })));
    if (winners.length === 0) await sleep(PAUSE_MS, null, { signal });
  }
}
