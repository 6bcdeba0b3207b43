import { setTimeout as sleep } from "node:timers/promises";
import type { RunRequest } from "@tripmate/contracts";
import { keysFor } from "@tripmate/engine";
import type { Receiver } from "@tripmate/testing/receiver";
import type { Fleet } from "../../harness/index.ts";
import { approve, WHOLE_TRIP } from "../fleet/trips.ts";
import { inParallel, round } from "../measure.ts";

const RUNS = 20;
const POLL_MS = 100;

/** Of every key but the queues', whose logs of events are capped and belong to no run. */
async function bytesInRedis({ store }: Fleet): Promise<number> {
  const keys = (await store.redis.keys("*")).filter((key) => !key.includes(":queue:"));
  const sizes = await Promise.all(
    keys.map((key) => store.redis.memory("USAGE", key, "SAMPLES", 0)),
  );
  return sizes.reduce<number>((sum, size) => sum + (size ?? 0), 0);
}

/** The client gives each run an idempotency key. */
export async function archiveTrip({ client, store }: Fleet, request: RunRequest): Promise<void> {
  const { id } = await client.submit({ query: WHOLE_TRIP, ...request });
  await approve(client, await client.wait(id));
  while (await store.redis.exists(keysFor(store, "trip").run(id))) await sleep(POLL_MS);
}

export async function measureLeftovers(fleet: Fleet, receiver: Receiver) {
  async function bytesForEach(request: RunRequest, webhooks: number): Promise<number> {
    const before = await bytesInRedis(fleet);
    await inParallel(RUNS, 10, () => archiveTrip(fleet, request));
    await receiver.waitForMany(webhooks, () => true);
    while ((await fleet.store.redis.keys("*:webhooks:delivery:*")).length > 0) await sleep(POLL_MS);
    return round(((await bytesInRedis(fleet)) - before) / RUNS);
  }

  // Fills the tools' caches, which later runs share.
  await archiveTrip(fleet, {});
  return {
    with_an_idempotency_key: await bytesForEach({}, 0),
    and_two_webhooks: await bytesForEach({ callback_url: receiver.url }, 2 * RUNS),
  };
}
