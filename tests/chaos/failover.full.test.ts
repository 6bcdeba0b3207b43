import { Cluster } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { failOver, startChaosCluster } from "./failover.ts";

const turnsOf = (...contents) =>
  JSON.stringify({ meta: { turns: contents.map((content) => ({ content })) } });
const eventOf = (type, data) => JSON.stringify({ type, data });

test("a failover names the writes that it lost, and no others", async () => {
  const cluster = await startChaosCluster(["--cluster-node-timeout", "1000"]);
  onTestFinished(() => cluster.close());
  const master = await cluster.masterOf("{a}");
  const redis = new Cluster([master.url]).on("error", () => undefined);
  onTestFinished(() => redis.disconnect());
  const commit = (id, token, ...fields) => redis.hset(`{a}:${id}`, "token", token, ...fields);
  const sent = { event_id: "evt_1_1", attempts: [{}] };

  await commit("run_1", "kept");
  await redis.rpush("{a}:run_1:events", eventOf("run.queued"));
  await commit("thr_1", "kept", "run", turnsOf("one"));
  await commit("dlv_1", "kept", "delivery", JSON.stringify(sent));
  await cluster.replicated();

  async function lag() {
    const approvals = [{ revision: 1, verdict: { action: "reject" } }];
    await commit("run_1", "lost", "run", JSON.stringify({ meta: { approvals } }));
    await redis.rpush(
      "{a}:run_1:events",
      eventOf("approval.decided", { revision: 1 }),
      eventOf("run.rejected"),
    );
    await commit("run_2", "lost");
    await commit("thr_1", "lost", "run", turnsOf("one", "two"));
    await commit("dlv_1", "lost", "delivery", JSON.stringify({ ...sent, sending: {} }));
  }
  expect(await failOver(cluster, { master, signal: "SIGSTOP", lag })).toEqual({
    created: ["run_2"],
    events: [
      {
        runId: "run_1",
        id: "evt_1_2",
        type: "approval.decided",
        data: { revision: 1, action: "reject" },
      },
      { runId: "run_1", id: "evt_1_3", type: "run.rejected", data: {} },
    ],
    messages: [{ threadId: "thr_1", content: "two" }],
    attempts: ["evt_1_1"],
  });
  await cluster.healthy();
  const heir = await cluster.masterOf("{a}");
  expect(heir).not.toBe(master);
  expect(await heir.call("HGET", "{a}:run_1", "token")).toBe("kept");
});
