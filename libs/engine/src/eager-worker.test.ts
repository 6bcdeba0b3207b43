import { useStore } from "@tripmate/testing/redis";
import { DelayedError, Queue } from "bullmq";
import { expect, onTestFinished, test } from "vitest";
import { EagerWorker } from "./eager-worker.ts";

const store = useStore();
const CONCURRENCY = 4;

/** A worker that has yet to run, on a queue of `count` jobs. */
async function withBacklog(name, count, processor) {
  const connection = store().connect();
  const options = { connection, prefix: `${store().prefix}:{eager}` };
  const queue = new Queue(name, options);
  await queue.addBulk(Array.from({ length: count }, (_, data) => ({ name, data })));
  const worker = new EagerWorker(name, processor, {
    ...options,
    concurrency: CONCURRENCY,
    autorun: false,
  });
  onTestFinished(async () => {
    await Promise.all([worker.close(true), queue.close()]);
    connection.disconnect();
  });
  const allDone = new Promise((resolve) => {
    let done = 0;
    worker.on("completed", () => ++done === count && resolve());
  });
  return { worker, queue, allDone };
}

test("each job begins before the next is fetched, which is the whole gain", async () => {
  const order = [];
  const { worker, allDone } = await withBacklog("order", 3, async ({ data }) => {
    order.push(`began ${data}`);
  });
  worker.prependListener("active", ({ data }) => order.push(`fetched ${data}`));
  void worker.run();
  await allDone;
  expect(order).toEqual([0, 1, 2].flatMap((data) => [`fetched ${data}`, `began ${data}`]));
});

test("each job runs once, put back or not, and as many run together as is allowed", async () => {
  const [ran, putBack] = [[], new Set()];
  let running = 0;
  let most = 0;
  let fill;
  const filled = new Promise((resolve) => (fill = resolve));
  const { worker, allDone } = await withBacklog("once", 60, async (job, token) => {
    most = Math.max(most, ++running);
    if (running === CONCURRENCY) fill();
    await filled;
    for (let trips = job.data % 4; trips > 0; trips--) await store().redis.ping();
    running -= 1;
    if (job.data % 5 > 0 || putBack.has(job.data)) return void ran.push(job.data);
    putBack.add(job.data);
    await job.moveToDelayed(Date.now(), token);
    throw new DelayedError();
  });
  void worker.run();
  await allDone;
  expect(ran.toSorted((a, b) => a - b)).toEqual(Array.from({ length: 60 }, (_, data) => data));
  expect(most).toBe(CONCURRENCY);
});

test("a pause waits for every job that has begun, and begins no other", async () => {
  let paused;
  let begun = 0;
  const { worker, queue } = await withBacklog("pause", 30, async () => {
    if (++begun === 10) paused(worker.pause());
    await store().redis.ping();
  });
  await new Promise((resolve) => {
    paused = resolve;
    void worker.run();
  });
  const counts = await queue.getJobCounts("completed", "active", "waiting");
  expect(counts).toMatchObject({ completed: begun, active: 0, waiting: 30 - begun });
  expect(begun).toBeLessThan(10 + CONCURRENCY);
});
