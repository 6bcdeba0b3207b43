import { setImmediate as nextTurn } from "node:timers/promises";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { keptFresh } from "./kept-fresh.ts";

const MAX_AGE_MS = 15_000;

beforeEach(() => vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

const growOld = () => vi.setSystemTime(Date.now() + MAX_AGE_MS + 1);

it("gives the first callers after a quiet spell what has changed meanwhile", async () => {
  let tools = ["plan_trip"];
  const load = vi.fn(() => nextTurn(tools));
  const list = keptFresh(load, { maxAgeMs: MAX_AGE_MS, patienceMs: 60_000 });
  tools = ["plan_trip", "python_repl"];
  expect(await list()).toEqual(["plan_trip"]);

  growOld();
  expect(await Promise.all([list(), list()])).toEqual([tools, tools]);
  expect(load).toHaveBeenCalledTimes(2);
});

it("gives the older value while a load hangs, and the newer once it has come", async () => {
  let finish;
  const slow = new Promise((resolve) => (finish = resolve));
  const loads = [Promise.resolve("older"), slow];
  const read = keptFresh(() => loads.shift(), { maxAgeMs: MAX_AGE_MS, patienceMs: 1 });

  growOld();
  expect(await read()).toBe("older");
  finish("newer");
  await slow;
  expect(await read()).toBe("newer");
});
