import { INDEX } from "@tripmate/workflow";
import { keysFor } from "@tripmate/engine/keys";
import { afterAll, beforeAll, expect, test } from "vitest";
import { OVER_BUDGET, park } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";

let fleet, approver, plain, forAna, overBudget, overBudgetForAna, rejected;
beforeAll(async () => {
  fleet = await startFleet();
  approver = await fleet.clientFor({ role: "approver" });
  const parkOne = async (request) => (await park(fleet.client, request)).approval.id;
  const approval = { approvers: ["Ana"] };
  plain = await parkOne({ external_id: "order 7" });
  forAna = await parkOne({ approval });
  overBudget = await parkOne({ query: OVER_BUDGET });
  overBudgetForAna = await parkOne({ query: OVER_BUDGET, approval });
  rejected = await parkOne({ approval });
  await fleet.client.decide(rejected, { action: "reject" });
});
afterAll(() => fleet?.close());

async function inbox(query) {
  const { data, next_cursor } = await approver.call("listApprovals", { query });
  return { ids: data.map(({ id }) => id), next_cursor };
}

test("lists pending approvals, newest first, and filters combine", async () => {
  for (const [query, ids] of [
    [{}, [overBudgetForAna, overBudget, forAna, plain]],
    [{ approver: " ANA " }, [overBudgetForAna, forAna]],
    [{ checks: "failed" }, [overBudgetForAna, overBudget]],
    [{ checks: "passed" }, [forAna, plain]],
    [{ approver: "Ana", checks: "passed" }, [forAna]],
    [{ external_id: "order 7" }, [plain]],
    [{ external_id: "order 7", approver: "Ana" }, []],
    [{ status: "rejected", approver: "Ana" }, [rejected]],
    [{ status: "approved" }, []],
  ]) {
    expect(await inbox(query), JSON.stringify(query)).toEqual({ ids, next_cursor: null });
  }
});

test("paging skips and repeats nothing while approvals come and go", async () => {
  const passing = (await park(fleet.client)).approval.id;
  const first = await inbox({ limit: 1 });
  await approver.decide(passing, { action: "reject" });
  const newer = (await park(fleet.client)).approval.id;
  const second = await inbox({ limit: 2, cursor: first.next_cursor });
  const third = await inbox({ limit: 2, cursor: second.next_cursor });
  await approver.decide(newer, { action: "reject" });

  expect([first.ids, second.ids]).toEqual([[passing], [overBudgetForAna, overBudget]]);
  expect(third).toEqual({ ids: [forAna, plain], next_cursor: null });
});

test("a page costs the same with 100,000 more in the index", async () => {
  const { redis } = fleet.store;
  const keys = keysFor(fleet.store, "trip");
  const [index] = keys.index(INDEX.approval("acme", "pending")).parts();
  // Ids on both sides of the real runs. With no run behind them, they match no filter.
  const filler = (lead, at) => `run_${lead}${String(at).padStart(30, "0")}`;

  /** How many runs and index entries Redis was asked for while a page was served. */
  async function costOf(query) {
    const monitor = await redis.monitor();
    const cost = { runs: 0, entries: 0 };
    const drained = new Promise((resolve) => {
      monitor.on("monitor", (_time, [command, key, ...rest]) => {
        if (command === "echo") resolve();
        if (command === "hmget" && key.includes(":run_")) cost.runs += 1;
        if (key?.includes(":index:")) cost.entries += Number(rest.at(-1));
      });
    });
    const { ids, next_cursor } = await inbox(query);
    await redis.echo("served");
    await drained;
    monitor.disconnect();
    return { ids, cost, hasMore: next_cursor !== null };
  }

  const queries = [
    { limit: 3, cursor: filler("ff", 0) },
    { approver: "Ana" },
    { checks: "failed" },
    { external_id: "order 7" },
  ];
  await expect.poll(() => redis.zcard(keys.due("notifier").parts()[0])).toBe(0);
  const before = [];
  for (const query of queries) before.push(await costOf(query));
  expect(before.map(({ cost }) => cost.runs)).toEqual([3, 2, 2, 1]);

  for (const lead of ["00", "ff"]) {
    const members = Array.from({ length: 50_000 }, (_, at) => [0, filler(lead, at)]);
    await redis.zadd(index, members.flat());
  }
  expect(await redis.zcard(index)).toBe(100_004);
  for (const [at, query] of queries.entries()) expect(await costOf(query)).toEqual(before[at]);

  const fruitless = await costOf({ checks: "passed" });
  expect(fruitless).toMatchObject({ ids: [], hasMore: true });
  expect(fruitless.cost.runs).toBeLessThanOrEqual(1100);
});
