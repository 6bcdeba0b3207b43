// Reads back what the fleet did.
import { setTimeout as sleep } from "node:timers/promises";
import type { TripMateClient } from "@tripmate/client";
import type { Run } from "@tripmate/contracts";
import { hasEnded } from "@tripmate/engine";
import type { Store } from "@tripmate/platform";
import type { History, Recorded } from "./history.ts";

/** Lists, sets and job hashes that exist only while something is queued or owed. */
const OWED = [
  "queue:*:wait",
  "queue:*:active",
  "queue:*:prioritized",
  "queue:*:delayed",
  "queue:*:failed",
  "queue:*:completed",
  "queue:*:run_*",
  "trip:backlog:*",
  "trip:waiting:*",
  "trip:due:approval",
  "trip:due:notifier",
  "webhooks:due",
];
const DAY_MS = 86_400_000;

export async function findLeftovers({ redis, prefix }: Store): Promise<string[]> {
  const keys = await Promise.all(OWED.map((pattern) => redis.keys(`${prefix}:${pattern}`)));
  // An ended run stays in this set, but only for its deletion, weeks from now.
  const upkeep = `${prefix}:trip:due:upkeep`;
  const soon = await redis.zcount(upkeep, "-inf", Date.now() + DAY_MS);
  return [...keys.flat(), ...(soon > 0 ? [upkeep] : [])];
}

/** What is still left over when `signal` aborts, or nothing as soon as there is nothing. */
export async function untilNothingOwed(store: Store, signal: AbortSignal): Promise<string[]> {
  for (;;) {
    const leftovers = await findLeftovers(store).catch(() => ["Redis is unreachable"]);
    if (leftovers.length === 0 || signal.aborted) return leftovers;
    await sleep(500);
  }
}

async function withEvents(client: TripMateClient, run: Run): Promise<Recorded> {
  const events: Recorded["events"] = [];
  // The stream of any other run would stay open.
  if (hasEnded(run)) for await (const event of client.stream(run.id)) events.push(event);
  return { ...run, events };
}

export async function readRuns(client: TripMateClient): Promise<Recorded[]> {
  const recorded: Recorded[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.call("listRuns", { query: { limit: 50, cursor } });
    recorded.push(...(await Promise.all(page.data.map((run) => withEvents(client, run)))));
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return recorded;
}

export async function readDeliveries(client: TripMateClient): Promise<History["deliveries"]> {
  const deliveries: History["deliveries"] = [];
  let cursor: string | undefined;
  do {
    const page = await client.call("listDeliveries", { query: { limit: 50, cursor } });
    deliveries.push(...page.data);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return deliveries;
}

/** A step that starts twice in a row was taken from a worker that died or stalled. */
export function countTakeovers({ events }: Recorded): number {
  const isStart = (at: number) => events[at]?.type === "step.started";
  return events.filter((_, at) => isStart(at) && isStart(at + 1)).length;
}
