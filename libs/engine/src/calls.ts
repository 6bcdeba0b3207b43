// Work for which a caller waits. It is no step of a run: nothing is stored, and nothing is tried again.
import { setTimeout as sleep } from "node:timers/promises";
import { abortable, newId, type Host } from "@tripmate/platform";
import { Worker, type Job } from "bullmq";
import { z } from "zod";
import type { Engine } from "./engine.ts";
import { openSubscriptions } from "./hosting.ts";
import { queuePrefix } from "./queues.ts";

export interface CallKind<Input, Output> {
  queue: string;
  input: z.ZodType<Input>;
  output: z.ZodType<Output>;
  /** How long a caller waits. */
  timeoutMs: number;
  /** In each worker. */
  concurrency: number;
}

export type CallResult<Output> = { output: Output } | { failure: "no_worker" | "late" | "failed" };

const CallData = z.object({ input: z.unknown(), channel: z.string() });
const CLOSING_MS = 1000;

export async function callWorker<Input, Output, State, Meta>(
  { host, engine }: { host: Host; engine: Engine<State, Meta> },
  kind: CallKind<Input, Output>,
  input: Input,
): Promise<CallResult<Output>> {
  if ((await engine.countWorkers(kind.queue)) === 0) return { failure: "no_worker" };
  const queue = engine.queues.named<z.infer<typeof CallData>>(kind.queue);
  const jobId = newId("call");
  const channel = engine.runs.keys.reply(jobId);
  const options = { jobId, removeOnComplete: true, removeOnFail: true };
  const timeout = AbortSignal.timeout(kind.timeoutMs);
  let stopListening = () => {};
  const reply = new Promise<string>((resolve, reject) => {
    stopListening = host.shared(openSubscriptions).listen(channel, (message) => {
      // With null, the reply can be heard from now on. One that was missed in a gap is asked for again.
      if (message === null) queue.add("call", { input, channel }, options).catch(reject);
      else resolve(message);
    });
  });
  try {
    const output = kind.output.nullable().parse(JSON.parse(await abortable(reply, timeout)));
    return output === null ? { failure: "failed" } : { output };
  } catch (error) {
    if (!timeout.aborted) throw error;
    await queue.remove(jobId);
    return { failure: "late" };
  } finally {
    stopListening();
  }
}

/** Answers calls from when the process has started until it drains. */
export function serveCalls<Input, Output, State, Meta>(
  { host, engine }: { host: Host; engine: Engine<State, Meta> },
  kind: CallKind<Input, Output>,
  answer: (input: Input, signal: AbortSignal) => Promise<Output | null>,
): void {
  const { store, log } = host;

  async function process(job: Job): Promise<void> {
    const { input, channel } = CallData.parse(job.data);
    const signal = AbortSignal.timeout(kind.timeoutMs);
    const output = await answer(kind.input.parse(input), signal).catch((err: unknown) => {
      log.warn({ err, queue: kind.queue }, "call failed");
      return null;
    });
    await store.redis.publish(channel, JSON.stringify(output));
  }

  function start(): void {
    const connection = store.connect();
    const worker = new Worker(kind.queue, process, {
      connection,
      prefix: queuePrefix(store, kind.queue),
      concurrency: kind.concurrency,
      runRetryDelay: 1000,
      skipVersionCheck: true,
    });
    worker.on("error", (err) => log.debug({ err, queue: kind.queue }, "queue error"));
    host.onDrain(async () => {
      stopBeingCounted();
      // `close()` never returns while Redis is down.
      await Promise.race([worker.close(true), sleep(CLOSING_MS, null, { ref: false })]);
      connection.disconnect();
    });
  }

  const stopBeingCounted = host
    .shared(openSubscriptions)
    .listen(engine.runs.keys.workers(kind.queue), () => undefined);
  void host.started.then(start);
}
