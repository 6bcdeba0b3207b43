import { EventEmitter, once } from "node:events";
import { Failure, partitionOf } from "@tripmate/platform";
import { findKeys, useStore } from "@tripmate/testing/redis";
import { Worker } from "bullmq";
import { Redis } from "ioredis";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { openEssays } from "./essay.fixture.ts";
import { queuePrefix } from "./queues.ts";
import { startUpkeep } from "./upkeep.ts";
import { hasEnded } from "./run.ts";
import { followEvents } from "./watch.ts";

const store = useStore();
const usage = { calls: 1, inputTokens: 10, outputTokens: 5, costUsd: 0.5, model: "m" };
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

async function open({ policy = {}, work = ["write", "edit", "publish"] } = {}) {
  const essays = openEssays(store(), policy);
  onTestFinished(() => essays.close());
  await Promise.all(work.map((node) => essays.work(node)));
  return essays;
}

/** A step that says when it has begun, then waits to be released. */
function heldStep() {
  const events = new EventEmitter();
  return {
    begun: once(events, "begun").then(([step]) => step),
    release: () => events.emit("release"),
    hold: (_state, step) => {
      events.emit("begun", step);
      return once(events, "release");
    },
  };
}

const stepsOf = ({ run }) =>
  run.steps.map(({ node, status, attempts }) => [node, status, attempts]);

describe("a run", () => {
  it("crosses its queues, parks, loops back, and ends", async () => {
    const essays = await open();
    const id = await essays.start();
    expect((await essays.settled(id)).run).toMatchObject({
      status: "awaiting_approval",
      node: "review",
    });
    await essays.answer(id, false);
    expect((await essays.settled(id)).run.status).toBe("awaiting_approval");
    await essays.answer(id, true);

    const ended = await essays.settled(id);
    expect(ended.run.status).toBe("completed");
    expect(ended.state().done).toEqual(["write", "edit", "write", "edit", "publish"]);
  });

  it("is released by exactly one of many answers", async () => {
    const essays = await open({ work: ["write", "edit"] });
    const id = await essays.start();
    await essays.settled(id);
    const answers = await Promise.all(Array.from({ length: 20 }, () => essays.answer(id, true)));
    expect(answers.filter(({ changed }) => changed)).toHaveLength(1);
    expect(await essays.engine.queues.named("publisher").count()).toBe(1);
  });

  it("streams each event once, from any point, and stops at its end", async () => {
    const essays = await open();
    const id = await essays.start();
    const follow = async (after) => {
      const types = [];
      const parts = { runs: essays.engine.runs, subscriptions: essays.subscriptions };
      const readContext = () => parts.runs.readRecord(id);
      const following = { id, after, readContext, isOver: hasEnded };
      for await (const { events } of followEvents(parts, following, new AbortController().signal)) {
        types.push(...events.map(({ type }) => type));
        if (types.at(-1) === "run.awaiting_approval") await essays.answer(id, true);
      }
      return types;
    };
    const step = ["step.started", "step.completed"];
    const live = await follow(0);
    expect(live).toEqual(
      [
        "run.queued",
        "run.running",
        step,
        step,
        "run.awaiting_approval",
        "run.running",
        step,
        "run.completed",
      ].flat(),
    );
    expect(await follow(8)).toEqual(live.slice(8));
  });
});

describe("a failing step", () => {
  it("is tried again after a pause, with every attempt's usage kept", async () => {
    const essays = await open({ work: ["write", "edit"] });
    let attempts = 0;
    await essays.work("publish", (_state, step) => {
      step.recordUsage(usage);
      if (++attempts < 3) throw new Error("flaky");
    });
    const id = await essays.start();
    await essays.settled(id);
    await essays.answer(id, true);
    const { run } = await essays.settled(id);
    expect(run.status).toBe("completed");
    expect(run.steps.at(-1)).toMatchObject({ attempts: 3, usage: { calls: 3, inputTokens: 30 } });
  });

  it("fails the run at the cap without leaking the error, and a retry goes on from there", async () => {
    const essays = await open({ work: ["write"], policy: { maxFailures: 2 } });
    let broken = true;
    await essays.work("edit", () => broken && Promise.reject(new Error("secret detail")));
    const id = await essays.start();
    const { run } = await essays.settled(id);
    expect(run).toMatchObject({
      status: "failed",
      error: { code: "internal_error", step: "edit" },
    });
    expect(JSON.stringify(run)).not.toContain("secret detail");

    broken = false;
    await essays.engine.retry(id);
    expect(stepsOf(await essays.settled(id))).toEqual([
      ["write", "completed", 1],
      ["edit", "completed", 3],
      ["review", "waiting", 1],
    ]);
  });

  it("costs no attempt when it is postponed", async () => {
    const essays = await open({ work: ["edit"], policy: { maxFailures: 1 } });
    let calls = 0;
    const busy = new Failure("busy", "Busy.", { kind: "postpone", delayMs: 1 });
    await essays.work("write", () => ++calls < 4 && Promise.reject(busy));
    expect(stepsOf(await essays.settled(await essays.start()))[0]).toEqual([
      "write",
      "completed",
      1,
    ]);
  });
});

describe("a step in flight", () => {
  it.each(["cancel", "delete"])(
    "is aborted by %s, and its late result changes nothing",
    async (how) => {
      const essays = await open({ work: [] });
      const step = heldStep();
      const worker = await essays.work("write", step.hold);
      const id = await essays.start();
      const aborted = once((await step.begun).signal, "abort");
      await essays.engine[how](id);
      await aborted;
      step.release();
      await worker.drain(new AbortController().signal);

      const snapshot = await essays.engine.runs.read(id);
      if (how === "delete") expect(snapshot).toBeNull();
      else expect([snapshot.run.status, snapshot.state().done]).toEqual(["cancelled", []]);
      expect(await essays.engine.queues.named("editor").count()).toBe(0);
    },
  );

  it("goes back to its queue, at no cost, when the drain's deadline passes", async () => {
    const essays = await open({ work: ["edit"] });
    const step = heldStep();
    const worker = await essays.work("write", step.hold);
    const id = await essays.start();
    await step.begun;
    await worker.drain(AbortSignal.abort());
    await essays.work("write");
    expect(stepsOf(await essays.settled(id))[0]).toEqual(["write", "completed", 1]);
  });
});

describe("a step's start", () => {
  /** Starts a run, and holds its first step until the beginning is stored. */
  async function holdFirstStep() {
    const essays = await open({ work: ["edit"] });
    const id = await essays.start();
    const key = essays.engine.runs.keys.run(id);
    const replicated = await store().redis.hgetall(key);
    const step = heldStep();
    const worker = await essays.work("write", step.hold);
    await eventually(async () => {
      expect(stepsOf(await essays.engine.runs.read(id))).toEqual([["write", "running", 1]]);
    });
    return { essays, id, key, replicated, step, worker };
  }

  it("shares one commit with the outcome of a step that waits for nothing", async () => {
    const essays = await open({ work: [] });
    const id = await essays.start();
    const write = vi.spyOn(essays.engine.runs, "write");
    await Promise.all([essays.work("write"), essays.work("edit")]);
    await essays.settled(id);
    expect(write).toHaveBeenCalledTimes(2);
  });

  it("comes before anything that the step reports", async () => {
    const essays = await open({ work: ["edit"] });
    await essays.work("write", (_state, { report }) => report("word", {}));
    const id = await essays.start();
    await essays.settled(id);
    const types = (await essays.engine.runs.readEvents(id, 2)).map(({ type }) => type);
    expect(types.slice(0, 3)).toEqual(["step.started", "word", "step.completed"]);
  });

  it("is stored once Redis takes it, and nothing is reported until then", async () => {
    const essays = await open({ work: ["edit"] });
    const id = await essays.start();
    const { runs } = essays.engine;
    vi.spyOn(runs, "write").mockRejectedValueOnce(new Error("Connection is closed."));
    const step = heldStep();
    await essays.work("write", async (state, context) => {
      await context.report("word", {});
      await step.hold(state, context);
    });
    await step.begun;
    await eventually(async () => expect((await runs.readRecord(id)).taken).toBe(true));
    step.release();
    await essays.settled(id);
    const types = (await runs.readEvents(id, 2)).map(({ type }) => type);
    expect(types.slice(0, 2)).toEqual(["step.started", "step.completed"]);
  });

  it("is made up for when a failover has lost it", async () => {
    const { essays, id, key, replicated, step } = await holdFirstStep();
    await store().redis.hset(key, replicated);
    step.release();
    expect(stepsOf(await essays.settled(id))[0]).toEqual(["write", "completed", 1]);
  });

  it("is not made up for when the failover gave its sequence number to other work", async () => {
    const { key, replicated, step, worker } = await holdFirstStep();
    const run = JSON.parse(replicated.run);
    const other = JSON.stringify({ ...run, readyAt: run.readyAt + 1 });
    await store().redis.hset(key, { ...replicated, run: other });
    step.release();
    await worker.drain(new AbortController().signal);
    expect(await store().redis.hget(key, "run")).toBe(other);
  });

  it("is counted, before the step runs again, for a worker that died without storing it", async () => {
    const essays = await open({ work: ["edit"], policy: { lockMs: 200 } });
    const id = await essays.start();
    const { store: own } = essays.engine;
    const connection = own.connect();
    const dying = new Worker("writer", null, {
      connection,
      prefix: queuePrefix(own, "writer"),
      lockDuration: 1,
    });
    await dying.getNextJob("token");
    await dying.close(true);
    connection.disconnect();

    let stored;
    await essays.work("write", async () => (stored = await essays.engine.runs.readRecord(id)));
    expect(stepsOf(await essays.settled(id))[0]).toEqual(["write", "completed", 2]);
    expect(stored.crashes).toBe(1);
  });
});

describe("the engine", () => {
  it("finds a settled run even if it cannot subscribe to it", async () => {
    const essays = await open();
    const id = await essays.start();
    await essays.settled(id);
    const subscribe = vi.spyOn(Redis.prototype, "subscribe").mockRejectedValue(new Error("NOPERM"));
    onTestFinished(() => subscribe.mockRestore());
    expect((await essays.settled(id)).run.status).toBe("awaiting_approval");
    expect(subscribe).toHaveBeenCalled();
  });

  it("restores a lost job, and ignores a job that is ahead of its run", async () => {
    const essays = await open({ work: [], policy: { lockMs: 500 } });
    const id = await essays.start();
    await essays.engine.queues.named("writer").drain();
    await essays.engine.queues.named("editor").add("edit", { run: "run_gone", seq: 1 });
    essays.onClose(startUpkeep(essays.engine));
    await Promise.all([essays.work("write"), essays.work("edit")]);
    await essays.engine.queues.named("editor").add("edit", { run: id, seq: 0 });
    expect((await essays.settled(id)).state().done).toEqual(["write", "edit"]);
  });

  it("deletes ended runs with all their keys, and keeps parked ones", async () => {
    const essays = await open({ policy: { retentionMs: 1 } });
    const [ended, parked] = [await essays.start(), await essays.start()];
    await Promise.all([essays.settled(ended), essays.settled(parked)]);
    await essays.engine.cancel(ended);
    essays.onClose(startUpkeep(essays.engine));
    await eventually(async () => expect(await essays.engine.runs.read(ended)).toBeNull());

    const keys = await findKeys(store(), `${essays.engine.store.prefix}*:essay:*`);
    expect(keys.map((key) => key.split(":essay:")[1]).sort()).toEqual([
      "index:awaiting_approval",
      parked,
      `${parked}:events`,
      "waiting:review",
    ]);
  });

  it("runs a quiet tenant's job ahead of a busy tenant's backlog", async () => {
    const essays = await open({ work: [], policy: { concurrency: 1 } });
    const busy = await Promise.all(Array.from({ length: 50 }, () => essays.start("busy")));
    await essays.start("quiet");
    const order = [];
    await essays.work("write", (_state, { run }) => order.push(run.tenant));
    await eventually(() => expect(order).toContain("quiet"));
    // Only the busy tenant's oldest run in each partition comes first.
    const partitions = new Set(busy.map((id) => partitionOf(store(), id)));
    expect(order.indexOf("quiet")).toBe(partitions.size);
  });

  it("leaves a run in a newer format for a newer worker", async () => {
    const essays = await open({ work: [] });
    const id = await essays.start();
    await store().redis.hset(essays.engine.runs.keys.run(id), "format", 2);
    const handler = vi.fn();
    await essays.work("write", handler);
    await eventually(async () =>
      expect(await essays.engine.queues.named("writer").getDelayedCount()).toBe(1),
    );
    expect(handler).not.toHaveBeenCalled();
  });
});
