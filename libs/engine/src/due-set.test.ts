import { createLogger, splitKey } from "@tripmate/platform";
import { useStore } from "@tripmate/testing/redis";
import { expect, test, vi } from "vitest";
import { serveDueSet } from "./due-set.ts";
import { countMembers } from "./split-sets.ts";

const store = useStore();

test("a backlog in every part is handled once, and no more at a time than allowed", async () => {
  const key = splitKey(store(), "due");
  const members = Array.from({ length: 200 }, (_, at) => `member ${at}`);
  await Promise.all(members.map((member) => store().redis.zadd(key.partFor(member), 0, member)));

  const handled = [];
  let inHand = 0;
  let most = 0;
  async function handle(member) {
    most = Math.max(most, ++inHand);
    await store().redis.ping();
    inHand -= 1;
    handled.push(member);
    return null;
  }
  const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
  // Too long a pause to wait out: a backlog must be taken without one.
  const stop = serveDueSet(store(), log, { key, handle, concurrency: 5, pollMs: 600_000 });
  await vi.waitFor(async () => expect(await countMembers(store(), key)).toBe(0), 30_000);
  await stop();
  expect(handled.toSorted()).toEqual(members.toSorted());
  expect(most).toBe(5);
});
