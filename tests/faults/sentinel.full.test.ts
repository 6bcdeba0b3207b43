import { startTestRedis } from "@tripmate/testing/redis-server";
import { expect, onTestFinished, test } from "vitest";
import { park } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { approve, eventually, planTrip } from "./faults.fixture.ts";
import { startSentinel } from "./sentinel.fixture.ts";

test("the fleet follows a Sentinel failover, with its parked runs", async () => {
  const primary = await startTestRedis({ args: ["--repl-diskless-sync-delay", "0"] });
  onTestFinished(() => primary.close());
  const { port } = new URL(primary.url);
  const replica = await startTestRedis({ args: ["--replicaof", "127.0.0.1", port] });
  onTestFinished(() => replica.close());
  const sentinel = await startSentinel(port, "watchword");
  onTestFinished(() => sentinel.close());
  const REDIS_URL = `redis+sentinel://${sentinel.address}/main?sentinel_password=watchword`;
  const fleet = await startFleet({ env: { REDIS_URL } });
  onTestFinished(() => fleet.close());

  const parked = await park(fleet.client);
  const { redis } = fleet.store;
  await redis.set("replicated", "1");
  await eventually(async () => expect(await redis.wait(1, 500)).toBe(1));
  await primary.kill();

  await eventually(async () => expect(await fleet.client.getRun(parked.id)).toEqual(parked));
  expect((await approve(fleet, parked.id)).status).toBe("completed");
  expect((await planTrip(fleet)).status).toBe("completed");

  const mistaken = { REDIS_URL: `redis://:watchword@${sentinel.address}` };
  const { stderr } = await fleet.cli(["serve", "notifier"], { env: mistaken });
  expect(stderr).toContain("REDIS_URL: is a Sentinel");
}, 300_000);
