import { EventEmitter, once } from "node:events";
import { readPolicy } from "@tripmate/engine";
import { BatchingRedis } from "@tripmate/platform/batching-redis";
import { Queue, Worker, type Job } from "bullmq";
import type { OpenSystem } from "./system.ts";

interface Carried {
  id: string;
  texts: string[];
}

/** A bare BullMQ chain on our Redis client. The texts travel in the job: no state, no history. */
export const open: OpenSystem = async ({ url, steps, writeText }) => {
  const connection = new BatchingRedis(url, { maxRetriesPerRequest: null }).setMaxListeners(100);
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  const { concurrency } = readPolicy({});
  const streams = { events: { maxLen: 100 } };
  const queues = Array.from(
    { length: steps },
    (_, at) => new Queue<Carried>(`step-${at}`, { connection, defaultJobOptions, streams }),
  );
  const settled = new EventEmitter().setMaxListeners(0);

  async function process({ data: { id, texts: earlier } }: Job<Carried>): Promise<void> {
    const texts = [...earlier, await writeText()];
    if (texts.length < steps - 1) {
      await queues[texts.length]?.add("step", { id, texts });
      return;
    }
    if (texts.length < steps) await connection.set(id, JSON.stringify(texts));
    settled.emit(id, texts.length);
  }
  const workers = queues.map(({ name }) => new Worker(name, process, { connection, concurrency }));
  await Promise.all(workers.map((worker) => worker.waitUntilReady()));

  async function send(id: string, texts: string[]): Promise<number> {
    const done = once(settled, id);
    await queues[texts.length]?.add("step", { id, texts });
    return Number((await done)[0]);
  }
  return {
    park: (id) => send(id, []),
    finish: async (id) => send(id, JSON.parse((await connection.getdel(id)) ?? "") as string[]),
  };
};
