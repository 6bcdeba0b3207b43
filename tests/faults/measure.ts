// `npm run recovery`: how long a fleet with default settings takes to notice and mend a fault.
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { startModel } from "@tripmate/testing/model";
import { TRIP } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";

const SAMPLES = 5;
const LIMIT_MS = 60_000;

const calls = new EventEmitter();
const model = await startModel({
  handler() {
    calls.emit("call");
    return "hang";
  },
});
const fleet = await startFleet({
  services: ["gateway", "supervisor"],
  replicas: { supervisor: 2 },
  env: model.env,
});

const nextCall = () => once(calls, "call", { signal: AbortSignal.timeout(LIMIT_MS) });

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function untilApiAnswers(status: number): Promise<void> {
  const headers = { authorization: `Bearer ${fleet.key}` };
  const signal = AbortSignal.timeout(LIMIT_MS);
  while ((await fetch(`${fleet.url}/v1/runs`, { headers, signal })).status !== status) {
    await sleep(20);
  }
}

/** From a signal to the worker in a model call, until its peer makes that call. */
async function timeTakeover(signal: NodeJS.Signals): Promise<number> {
  const [holder, peer] = [fleet.service("supervisor", 0), fleet.service("supervisor", 1)];
  await Promise.all([holder.start(), peer.kill()]);
  const [{ id }] = await Promise.all([fleet.client.submit({ query: TRIP }), nextCall()]);
  await peer.start();
  holder.signal(signal);
  const seconds = await secondsFor(nextCall);
  await Promise.all([fleet.client.cancel(id), holder.kill()]);
  return seconds;
}

async function timeOutage(fail: () => unknown, mend: () => unknown) {
  await fail();
  const noticed = await secondsFor(() => untilApiAnswers(503));
  await mend();
  return { noticed, mended: await secondsFor(() => untilApiAnswers(200)) };
}

async function sample(): Promise<Record<string, number>> {
  const { redis } = fleet;
  const [killed, frozen] = [await timeTakeover("SIGKILL"), await timeTakeover("SIGSTOP")];
  const down = await timeOutage(
    () => redis.kill(),
    () => redis.start(),
  );
  const hung = await timeOutage(
    () => redis.signal("SIGSTOP"),
    () => redis.signal("SIGCONT"),
  );
  return {
    "Worker killed, until its step runs elsewhere": killed,
    "Worker frozen, until its step runs elsewhere": frozen,
    "Redis killed, until a 503": down.noticed,
    "Redis hung, until a 503": hung.noticed,
    "Redis back, until a 200": Math.max(down.mended, hung.mended),
  };
}

try {
  const samples: Record<string, number>[] = [];
  while (samples.length < SAMPLES) samples.push(await sample());
  for (const name of Object.keys(samples[0] ?? {})) {
    const seconds = samples.map((one) => one[name] ?? NaN);
    const [least, most] = [Math.min(...seconds), Math.max(...seconds)];
    console.log(`${name.padEnd(48)}${least.toFixed(2)} to ${most.toFixed(2)} s`);
  }
} finally {
  await fleet.close();
  await model.close();
}
