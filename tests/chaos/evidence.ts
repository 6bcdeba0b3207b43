// Reads back what the fleet did.
import { setTimeout as sleep } from "node:timers/promises";
import type { TripMateClient } from "@tripmate/client";
import type { Run, ThreadSummary } from "@tripmate/contracts";
import { hasEnded } from "@tripmate/engine";
import type { Store } from "@tripmate/platform";
import type { History, Recorded, RecordedThread } from "./history.ts";

/** Lists, sets and job hashes that exist only while something is queued or owed. */
const OWED = [
  /:queue:.*:(wait|active|prioritized|delayed|failed|completed)$/,
  /:queue:.*:(run|thr)_/,
  /:(trip|thread):(backlog|waiting):/,
  /:trip:due:(approval|notifier|archive)$/,
  /:webhooks:(due|settled)$/,
];
/** With an archive, every run that has ended is owed a move. */
const RUN_IN_REDIS = /:trip:run_\w+:events$/;
const DAY_MS = 86_400_000;
const STREAM_WAIT_MS = 30_000;

export async function findKeys(store: Store, pattern: string): Promise<string[]> {
  const masters = store.servers("master");
  return (await Promise.all(masters.map((master) => master.keys(pattern)))).flat();
}

async function findLeftovers(store: Store, hasArchive: boolean): Promise<string[]> {
  const keys = await findKeys(store, "*");
  const patterns = hasArchive ? [...OWED, RUN_IN_REDIS] : OWED;
  const leftovers = keys.filter((key) => patterns.some((pattern) => pattern.test(key)));
  // What has ended stays in these sets, but only for its deletion, weeks from now.
  for (const upkeep of keys.filter((key) => key.endsWith(":due:upkeep"))) {
    if ((await store.redis.zcount(upkeep, "-inf", Date.now() + DAY_MS)) > 0) leftovers.push(upkeep);
  }
  return leftovers;
}

/** What is still left over when `signal` aborts, or nothing as soon as there is nothing. */
export async function untilNothingOwed(
  store: Store,
  hasArchive: boolean,
  signal: AbortSignal,
): Promise<string[]> {
  for (;;) {
    const leftovers = await findLeftovers(store, hasArchive).catch(() => ["Redis is unreachable"]);
    if (leftovers.length === 0 || signal.aborted) return leftovers;
    await sleep(500);
  }
}

async function withEvents(client: TripMateClient, run: Run): Promise<Recorded> {
  const events: Recorded["events"] = [];
  // The stream of any other run would stay open.
  if (hasEnded(run)) for await (const event of client.stream(run.id)) events.push(event);
  const { id, external_id, status, selected_agents, final_response, steps } = run;
  return { id, external_id, status, selected_agents, final_response, steps, events };
}

async function readThread(client: TripMateClient, { id }: ThreadSummary): Promise<RecordedThread> {
  const { messages, status } = await client.call("getThread", { params: { id } });
  const turnEvents: RecordedThread["turnEvents"] = [];
  const lastTurn = messages.at(-1)?.turn;
  if (status !== "idle" || !lastTurn) return { id, messages, turnEvents };
  // A thread's stream stays open, so it is left at the end of the last turn.
  const signal = AbortSignal.timeout(STREAM_WAIT_MS);
  try {
    for await (const { type, data } of client.streamThread(id, { signal })) {
      if (!type.startsWith("turn.")) continue;
      turnEvents.push({ type, data });
      if (type !== "turn.started" && data["turn"] === lastTurn) break;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return { id, messages, turnEvents };
}

/** Every item of a list, as `complete` makes it. */
async function readAll<Item, Whole>(
  list: (query: {
    limit: number;
    cursor?: string;
  }) => Promise<{ data: Item[]; next_cursor: string | null }>,
  complete: (item: Item) => Promise<Whole> | Whole,
): Promise<Whole[]> {
  const all: Whole[] = [];
  let cursor: string | null = null;
  do {
    const page = await list({ limit: 50, ...(cursor && { cursor }) });
    all.push(...(await Promise.all(page.data.map(async (item) => complete(item)))));
    cursor = page.next_cursor;
  } while (cursor);
  return all;
}

export const readRuns = (client: TripMateClient): Promise<Recorded[]> =>
  readAll(
    (query) => client.call("listRuns", { query }),
    (run) => withEvents(client, run),
  );

export const readThreads = (client: TripMateClient): Promise<RecordedThread[]> =>
  readAll(
    (query) => client.call("listThreads", { query }),
    (thread) => readThread(client, thread),
  );

export const readDeliveries = (client: TripMateClient): Promise<History["deliveries"]> =>
  readAll(
    (query) => client.call("listDeliveries", { query }),
    (delivery) => delivery,
  );

/** A step that starts twice in a row was taken from a worker that died or stalled. */
export function countTakeovers({ events }: Recorded): number {
  const isStart = (at: number) => events[at]?.type === "step.started";
  return events.filter((_, at) => isStart(at) && isStart(at + 1)).length;
}
