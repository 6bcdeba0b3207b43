import { setMaxListeners } from "node:events";
import { TripMateClient } from "@tripmate/client";
import type { LogLine } from "@tripmate/platform/child";
import { startTestPostgres } from "@tripmate/testing/postgres";
import { startFleet, type Fleet, type FleetOptions } from "../harness/index.ts";
import { playStory, type CallerParts } from "./caller.ts";
import { playChat } from "./chat.ts";
import { findKeys, readDeliveries, readRuns, readThreads, untilNothingOwed } from "./evidence.ts";
import { startChaosCluster } from "./failover.ts";
import type { History } from "./history.ts";
import { startOutsideWorld } from "./outside.ts";
import { mergeLosses, summarize, type Summary } from "./report.ts";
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
  /** The most callers at any moment. */
  callers: number;
  /** The mean time between two blows. */
  gapSeconds: number;
  /** Three masters with a replica each, and failovers. */
  cluster?: boolean | undefined;
  /** A PostgreSQL archive, and its outages. */
  archive?: boolean | undefined;
  /** Gets the fleet's warnings and errors as they come. */
  onTrouble?: ((line: LogLine) => void) | undefined;
  /** Gets all that the audit is told. */
  onHistory?: ((history: History) => Promise<void>) | undefined;
  onProgress?: (ended: number) => void;
}

export interface ChaosReport extends Summary {
  seed: number;
  runs: number;
  seconds: number;
  faults: Record<string, number>;
}

const ARRIVAL_MS = 20;
const RUNS_PER_THREAD = 10;
/** Workers have room for more steps when there are more callers. */
const CALLERS_PER_SLOT = 40;
const LEAST_SLOTS = 8;
const DURABLE = ["--appendfsync", "always"];
const SETTLE_MS = 120_000;

const FULL_FLEET: FleetOptions = {
  layout: "process-per-service",
  replicas: { approval: 2, supervisor: 2, "itinerary-agent": 2, assistant: 2 },
};
const SMALL_FLEET: FleetOptions = {
  replicas: { gateway: 1, approval: 1, notifier: 1, supervisor: 1, assistant: 1 },
};

/** Only waits are scaled down. */
const SHORT_WAITS = {
  TRIPMATE_MODEL_TIMEOUT_SECONDS: "5",
  TRIPMATE_TOOL_TIMEOUT_SECONDS: "5",
  TRIPMATE_WEBHOOK_TIMEOUT_SECONDS: "3",
  TRIPMATE_WEBHOOK_RETRY_SECONDS: "1,1,1,1,2,2,2,2,5,5,5",
  TRIPMATE_ARCHIVE_AFTER_SECONDS: "4",
};

function clientsOf({ url, key: apiKey, processes }: Fleet) {
  const urls = [url, ...processes.flatMap(({ urls }) => urls["approval"] ?? [])];
  return {
    gateway: new TripMateClient({ url, apiKey, retries: 0 }),
    approvalDesks: urls.map((desk) => new TripMateClient({ url: desk, apiKey, retries: 0 })),
  };
}

/** Cached results and pauses would otherwise keep nearly every run away from the failing tool. */
async function emptyToolCache({ store }: Fleet): Promise<void> {
  const keys = await findKeys(store, `${store.prefix}:*tool:*`);
  await Promise.all(keys.map((key) => store.redis.del(key)));
}

/** Starts runs in waves, with a blow after each wave, and through one whole round at least. */
async function playAll(
  fleet: Fleet,
  saboteur: Saboteur,
  parts: CallerParts,
  options: ChaosOptions,
) {
  const { runs, seed, callers, onProgress } = options;
  const stories = dealStories(seed);
  const promised: History["promised"] = [];
  const promisedThreads: History["promisedThreads"] = [];
  const surprises: string[] = [];
  const playing = new Set<Promise<unknown>>();
  let ended = 0;

  function watch(name: string, play: Promise<unknown>): void {
    const played: Promise<unknown> = play
      .catch((error: unknown) => {
        if (!parts.signal.aborted) surprises.push(`${name}: ${String(error)}`);
      })
      .finally(() => playing.delete(played));
    playing.add(played);
  }

  function startRun(): void {
    const story = stories.next().value;
    const externalId = `${story.name} ${promised.length + 1}`;
    const promise = { externalId, runId: null, endings: story.endings, decisions: [], undone: [] };
    promised.push(promise);
    watch(
      externalId,
      playStory(parts, story, promise).finally(() => onProgress?.(++ended)),
    );
  }

  function startChat(): void {
    const name = `chat ${promisedThreads.length + 1}`;
    const promise = { name, threadId: null, messages: [], wasGone: false };
    promisedThreads.push(promise);
    watch(name, playChat(parts, promise));
  }

  const { roundSize } = saboteur;
  let blows = 0;
  // Callers come one at a time, so that a blow finds runs at every stage.
  const arrivals = setInterval(() => {
    const due = Math.min(runs, Math.ceil((runs * (blows + 1)) / roundSize));
    if (promised.length >= due || playing.size >= callers) return;
    startRun();
    if (promised.length % RUNS_PER_THREAD === 0) startChat();
  }, ARRIVAL_MS);
  for (; !parts.signal.aborted && (blows < roundSize || promised.length < runs); blows++) {
    await saboteur.strike();
    await emptyToolCache(fleet).catch(() => undefined);
  }
  clearInterval(arrivals);
  await saboteur.heal();
  await Promise.all(playing);
  if (parts.signal.aborted) surprises.push(`time ran out with ${promised.length} runs started`);
  return { promised, promisedThreads, surprises: [...surprises, ...saboteur.surprises] };
}

/** Drives runs and threads through a fleet while breaking it, then audits what it did. */
export async function runChaos(options: ChaosOptions): Promise<ChaosReport> {
  const { runs, seed, limitSeconds, small, callers } = options;
  const startedAt = Date.now();
  const signal = AbortSignal.timeout(limitSeconds * 1000);
  setMaxListeners(0, signal);
  const [faults, counts] = [new Tally(), new Tally()];
  const lockSeconds = small ? 4 : 8;

  const outside = await startOutsideWorld(seed, faults);
  const database = options.archive ? await startTestPostgres() : undefined;
  let fleet: Fleet | undefined;
  try {
    const cluster = options.cluster ? await startChaosCluster(DURABLE) : undefined;
    fleet = await startFleet({
      ...(small ? SMALL_FLEET : FULL_FLEET),
      ...(cluster ? { redis: cluster } : { redisArgs: DURABLE }),
      env: {
        ...outside.env,
        ...SHORT_WAITS,
        ...(database && { TRIPMATE_DATABASE_URL: database.url }),
        TRIPMATE_LOCK_SECONDS: String(lockSeconds),
        TRIPMATE_CONCURRENCY: String(Math.max(LEAST_SLOTS, Math.floor(callers / CALLERS_PER_SLOT))),
      },
    });
    fleet.logs.onEach((line) => line.level !== "info" && options.onTrouble?.(line));
    const times = { lockMs: lockSeconds * 1000, gapMs: options.gapSeconds * 1000 };
    const saboteur = new Saboteur(fleet, { seed, ...times, tally: faults, cluster, database });
    const parts = { ...clientsOf(fleet), callbackUrl: outside.callbackUrl, tally: counts, signal };
    const played = await playAll(fleet, saboteur, parts, options);

    const settling = AbortSignal.timeout(SETTLE_MS);
    const history: History = {
      ...played,
      leftovers: await untilNothingOwed(fleet.store, Boolean(database), settling),
      recorded: await readRuns(fleet.client),
      recordedThreads: await readThreads(fleet.client),
      deliveries: await readDeliveries(fleet.client),
      webhooks: outside.webhooks,
      lost: mergeLosses(saboteur.losses),
    };
    await options.onHistory?.(history);
    for (const { level, msg, err = "" } of fleet.logs.lines) {
      if (level === "error") counts.add(`logged: ${msg} ${JSON.stringify(err).slice(0, 120)}`);
    }
    const seconds = Math.round((Date.now() - startedAt) / 1000);
    return { seed, runs, seconds, faults: faults.read(), ...summarize(history, counts) };
  } finally {
    await fleet?.close();
    await database?.close();
    await outside.close();
  }
}
