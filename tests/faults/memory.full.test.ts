import { TripMateClient } from "@tripmate/client";
import { readServerInfo } from "@tripmate/platform";
import { afterAll, beforeAll, expect, test } from "vitest";
import { park } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { approve, eventually, times } from "./faults.fixture.ts";

const LARGE_TRIP = "Plan a 10-day Japan trip from Delhi in April for two under 6 lakhs";
const FULL = { status: 503, code: "store_full" };
let fleet, impatient;

beforeAll(async () => {
  fleet = await startFleet();
  impatient = new TripMateClient({ url: fleet.url, apiKey: fleet.key, retries: 0 });
});
afterAll(() => fleet.close());

const limitMemory = (bytes) => fleet.store.redis.config("SET", "maxmemory", bytes);

test("a burst is refused early enough for every accepted run to finish", async () => {
  await park(fleet.client);
  const used = Number((await readServerInfo(fleet.store.redis, "memory")).get("used_memory"));
  await limitMemory(Math.round((used + 5_000_000) / 0.8));
  const operator = await fleet.clientFor({ role: "operator" });
  const queue = { params: { name: "supervisor" } };
  await operator.call("pauseQueue", queue);

  const replies = await times(400, () => impatient.submit({ query: LARGE_TRIP }).catch((e) => e));
  const accepted = replies.filter((reply) => !(reply instanceof Error));
  const refused = replies.filter((reply) => reply instanceof Error);
  expect(accepted.length).toBeGreaterThan(0);
  expect(refused.length).toBeGreaterThan(0);
  for (const refusal of refused) expect(refusal).toMatchObject(FULL);

  await operator.call("resumeQueue", queue);
  const ended = await Promise.all(accepted.map(({ id }) => approve(fleet, id)));
  expect(new Set(ended.map(({ status }) => status))).toEqual(new Set(["completed"]));
  expect(await fleet.store.redis.info("errorstats")).not.toContain("OOM");
}, 300_000);

test("a Redis that is quite full still lets runs be read and deleted", async () => {
  await limitMemory(0);
  const [kept, spare] = await times(2, () => eventually(() => park(impatient)));
  await limitMemory(1);
  await eventually(() => expect(impatient.call("createThread")).rejects.toMatchObject(FULL));
  expect(await impatient.getRun(kept.id)).toEqual(kept);
  await impatient.delete(spare.id);
  await expect(impatient.getRun(spare.id)).rejects.toMatchObject({ status: 404 });

  await limitMemory(0);
  expect((await approve(fleet, kept.id)).status).toBe("completed");
});
