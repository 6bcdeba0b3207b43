import { setMaxListeners } from "node:events";
import { SERVICE_NAMES } from "@tripmate/cli/registry";
import { TripMateClient } from "@tripmate/client";
import { startFleet, type Fleet, type FleetOptions } from "../harness/index.ts";
import type { Violation } from "./audit-run.ts";
import { audit } from "./audit.ts";
import { playStory, type CallerParts } from "./caller.ts";
import { countTakeovers, readDeliveries, readRuns, untilNothingOwed } from "./evidence.ts";
import type { History } from "./history.ts";
import { startOutsideWorld } from "./outside.ts";
import { Saboteur } from "./saboteur.ts";
import { dealStories } from "./stories.ts";
import { Tally } from "./tally.ts";

export interface ChaosOptions {
  runs: number;
  seed: number;
  /** Whatever has not ended by then counts as lost. */
  limitSeconds: number;
  /** Fewer processes and shorter locks, so that a round of blows takes well under a minute. */
  small?: boolean | undefined;
  onProgress?: (ended: number) => void;
}

export interface ChaosReport {
  seed: number;
  runs: number;
  seconds: number;
  faults: Record<string, number>;
  endings: Record<string, number>;
  counts: Record<string, number>;
  violations: Violation[];
}

const MOST_IN_FLIGHT = 100;
const SETTLE_MS = 120_000;

const FULL_FLEET: FleetOptions = {
  layout: "process-per-service",
  replicas: { approval: 2, supervisor: 2, "itinerary-agent": 2 },
};
const SMALL_FLEET: FleetOptions = {
  replicas: { gateway: 1, approval: 1, notifier: 1, supervisor: 1 },
};

/** Only waits are scaled down. */
const SHORT_WAITS = {
  TRIPMATE_MODEL_TIMEOUT_SECONDS: "5",
  TRIPMATE_TOOL_TIMEOUT_SECONDS: "5",
  TRIPMATE_WEBHOOK_TIMEOUT_SECONDS: "3",
  TRIPMATE_WEBHOOK_RETRY_SECONDS: "1,1,1,1,2,2,2,2,5,5,5",
};

function clientsOf({ url, key: apiKey, processes }: Fleet) {
  const urls = [url, ...processes.flatMap(({ urls }) => urls["approval"] ?? [])];
  return {
    gateway: new TripMateClient({ url, apiKey, retries: 0 }),
    approvalDesks: urls.map((desk) => new TripMateClient({ url: desk, apiKey, retries: 0 })),
  };
}

/** Cached results and pauses would otherwise keep nearly every run away from the failing tool. */
async function emptyToolCache({ store: { redis, prefix } }: Fleet): Promise<void> {
  const keys = await redis.keys(`${prefix}:tool:*`);
  if (keys.length > 0) await redis.del(keys);
}

/** Starts runs in waves, with a blow after each wave, and through one whole round at least. */
async function playAll(
  fleet: Fleet,
  saboteur: Saboteur,
  parts: CallerParts,
  options: ChaosOptions,
) {
  const { runs, seed, onProgress } = options;
  const stories = dealStories(seed);
  const promised: History["promised"] = [];
  const surprises: string[] = [];
  const playing = new Set<Promise<unknown>>();

  function startNext(): void {
    const story = stories.next().value;
    const externalId = `${story.name} ${promised.length + 1}`;
    const promise = { externalId, runId: null, endings: story.endings, decisions: [] };
    promised.push(promise);
    const played: Promise<unknown> = playStory(parts, story, promise)
      .catch((error: unknown) => {
        if (!parts.signal.aborted) surprises.push(`${externalId}: ${String(error)}`);
      })
      .finally(() => playing.delete(played));
    playing.add(played);
  }

  const { roundSize } = saboteur;
  for (let wave = 1; wave <= roundSize || promised.length < runs; wave++) {
    if (parts.signal.aborted) break;
    const due = Math.min(runs, Math.ceil((runs * wave) / roundSize));
    while (promised.length < due && playing.size < MOST_IN_FLIGHT) startNext();
    await saboteur.strike();
    await emptyToolCache(fleet).catch(() => undefined);
    onProgress?.(promised.length - playing.size);
  }
  await saboteur.heal();
  await Promise.all(playing);
  if (parts.signal.aborted) surprises.push(`time ran out with ${promised.length} runs started`);
  return { promised, surprises: [...surprises, ...saboteur.surprises] };
}

function summarize(history: History, counts: Tally) {
  const endings = new Tally();
  for (const run of history.recorded) {
    endings.add(run.status);
    counts.add(
      "steps committed",
      run.events.filter(({ type }) => type === "step.completed").length,
    );
    counts.add("steps taken over", countTakeovers(run));
  }
  const distinct = new Set(history.webhooks.map(({ id }) => id)).size;
  counts.add("webhooks delivered", distinct);
  counts.add("webhooks repeated", history.webhooks.length - distinct);
  return { endings: endings.read(), counts: counts.read(), violations: audit(history) };
}

/** Drives runs through a fleet while breaking it, then audits what it did. */
export async function runChaos(options: ChaosOptions): Promise<ChaosReport> {
  const { runs, seed, limitSeconds, small } = options;
  const startedAt = Date.now();
  const signal = AbortSignal.timeout(limitSeconds * 1000);
  setMaxListeners(0, signal);
  const [faults, counts] = [new Tally(), new Tally()];
  const lockSeconds = small ? 4 : 8;

  const outside = await startOutsideWorld(seed, faults);
  let fleet: Fleet | undefined;
  try {
    fleet = await startFleet({
      ...(small ? SMALL_FLEET : FULL_FLEET),
      services: SERVICE_NAMES.filter((name) => name !== "assistant"),
      redisArgs: ["--appendfsync", "always"],
      env: { ...outside.env, ...SHORT_WAITS, TRIPMATE_LOCK_SECONDS: String(lockSeconds) },
    });
    const saboteur = new Saboteur(fleet, { seed, lockMs: lockSeconds * 1000, tally: faults });
    const parts = { ...clientsOf(fleet), callbackUrl: outside.callbackUrl, tally: counts, signal };
    const { promised, surprises } = await playAll(fleet, saboteur, parts, options);

    const leftovers = await untilNothingOwed(fleet.store, AbortSignal.timeout(SETTLE_MS));
    const recorded = await readRuns(fleet.client);
    for (const { level, msg, err = "" } of fleet.logs.lines) {
      if (level === "error") counts.add(`logged: ${msg} ${JSON.stringify(err).slice(0, 120)}`);
    }
    const deliveries = await readDeliveries(fleet.client);
    const { webhooks } = outside;
    const history = { promised, recorded, webhooks, deliveries, leftovers, surprises };
    const seconds = Math.round((Date.now() - startedAt) / 1000);
    return { seed, runs, seconds, faults: faults.read(), ...summarize(history, counts) };
  } finally {
    await fleet?.close();
    await outside.close();
  }
}
