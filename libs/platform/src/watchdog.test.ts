import { once } from "node:events";
import { useStore } from "@tripmate/testing/redis";
import { expect, it } from "vitest";
import { isStoreOutage } from "./store.ts";

const store = useStore();

it("fails a command that Redis does not answer, then reconnects", async () => {
  const { redis } = store();
  const ready = once(redis, "ready");
  expect(await redis.blpop("never", 0).catch(isStoreOutage)).toBe(true);
  await ready;
  expect(await redis.ping()).toBe("PONG");
});

it("does not blame Redis for a stall in this process", async () => {
  const reply = store().redis.ping();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000);
  expect(await reply).toBe("PONG");
});
