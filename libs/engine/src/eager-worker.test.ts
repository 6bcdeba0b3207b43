import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { useStore } from "@tripmate/testing/redis";
import { DelayedError, Queue, Worker } from "bullmq";
import { expect, onTestFinished, test, vi } from "vitest";
import { EagerWorker } from "./eager-worker.ts";

const store = useStore();
const CONCURRENCY = 4;

/** A worker that has yet to run, on a queue of `count` jobs. */
async function withBacklog(name, count, processor, concurrency = CONCURRENCY) {
  const connection = store().connect();
  const options = { connection, prefix: `${store().prefix}:{eager}` };
  const queue = new Queue(name, options);
  await queue.addBulk(Array.from({ length: count }, (_, data) => ({ name, data })));
  const worker = new EagerWorker(name, processor, {
    ...options,
    concurrency,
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

test("the first job begins before the second is fetched, which is the whole gain", async () => {
  const order = [];
  const { worker, allDone } = await withBacklog("order", 3, async ({ data }) => {
    order.push(`began ${data}`);
  });
  worker.prependListener("active", ({ data }) => order.push(`fetched ${data}`));
  void worker.run();
  await allDone;
  expect(order.slice(0, 2)).toEqual(["fetched 0", "began 0"]);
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

test("a job that is put back and fetched again at once can still be cancelled", async () => {
  let attempts = 0;
  let cancelled;
  const processor = async (job, token, signal) => {
    if (++attempts === 1) {
      await job.moveToDelayed(Date.now(), token);
      await job.promote();
      throw new DelayedError();
    }
    await store().redis.ping();
    worker.cancelJob(job.id);
    cancelled = signal.aborted;
  };
  const { worker, allDone } = await withBacklog("again", 1, processor, 1);
  void worker.run();
  await allDone;
  expect({ attempts, cancelled }).toEqual({ attempts: 2, cancelled: true });
});

test("finished jobs are let go while a backlog lasts", async () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const seen = [];
  let alive;
  const { worker, allDone } = await withBacklog("memory", 200, async (job) => {
    if (seen.push(new WeakRef(job)) !== 190) return;
    collectGarbage();
    alive = seen.filter((each) => each.deref()).length;
  });
  void worker.run();
  await allDone;
  expect(alive).toBeLessThan(25);
});

test("a worker that is waiting for jobs pauses without a rest", async () => {
  const { worker } = await withBacklog("idle", 0, async () => undefined);
  const rest = vi.spyOn(Worker.prototype, "delay");
  const cutShort = vi.spyOn(worker, "delay");
  onTestFinished(() => rest.mockRestore());
  const wait = vi.spyOn(worker.backend, "waitForJob");
  void worker.run();
  await vi.waitFor(() => expect(wait).toHaveBeenCalled());
  await worker.pause();
  expect([cutShort.mock.calls.length, rest.mock.calls.length]).toEqual([1, 0]);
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
