import { startModel } from "@tripmate/testing/model";
import { startReceiver } from "@tripmate/testing/receiver";
import { afterAll, beforeAll, expect, test } from "vitest";
import { park } from "../approvals.fixture.ts";
import { openThread } from "../assistant/chat.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { approve, eventually, times } from "./faults.fixture.ts";

const RETENTION_MS = 15_000;
const DAY_MS = 86_400_000;
/** These have a set size, or a set size for each tenant or queue. */
const STANDING = /:(keys(:.+)?|signing-secret|assistant-has-model|webhooks:secrets:.+|queue:.+)$/;
let model, receiver, fleet;

beforeAll(async () => {
  [model, receiver] = await Promise.all([startModel(), startReceiver()]);
  fleet = await startFleet({
    env: {
      TRIPMATE_MODEL_ASSISTANT: model.env.TRIPMATE_MODEL,
      TRIPMATE_MODEL_ASSISTANT_URL: model.url,
      TRIPMATE_RETENTION_DAYS: String(RETENTION_MS / DAY_MS),
      TRIPMATE_DECISION_RECORD_DAYS: "90",
      TRIPMATE_WEBHOOK_ALLOW: receiver.host,
    },
  });
});
afterAll(async () => {
  await fleet.close();
  await Promise.all([model.close(), receiver.close()]);
});

const msBetween = (from, to) => Date.parse(to) - Date.parse(from);

/** Each key that would stay for ever if nothing deleted it, with its size if it is a sorted set. */
async function lastingKeys() {
  const { redis } = fleet.store;
  const lasting = {};
  for (const key of await redis.keys("*")) {
    if ((STANDING.test(key) && !/(run|thr)_/.test(key)) || (await redis.pttl(key)) !== -1) continue;
    lasting[key] = (await redis.type(key)) === "zset" ? await redis.zcard(key) : true;
  }
  return lasting;
}

test("ended runs and idle threads go when they say, leaving parked runs and decisions", async () => {
  const { client } = fleet;
  const parked = await park(client);
  expect(parked.expires_at).toBeNull();
  expect(msBetween(parked.approval.created_at, parked.approval.expires_at)).toBe(7 * DAY_MS);
  await eventually(async () => expect(await fleet.store.redis.keys("*:due:notifier")).toEqual([]));
  const baseline = await lastingKeys();

  model.script({ content: "Noted." });
  const thread = await openThread(client);
  await thread.attach("notes.md", "Aisle seats");
  await thread.ask("Remember this");
  const idle = await thread.idle();
  expect(msBetween(idle.updated_at, idle.expires_at)).toBeCloseTo(RETENTION_MS, -4);

  const ended = [];
  await times(10, async () => {
    for (let count = 0; count < 20; count++) {
      const request = { query: "Plan a day in Lisbon", agents: ["itinerary_agent"] };
      const extras = { external_id: crypto.randomUUID(), callback_url: receiver.url };
      ended.push(await approve(fleet, (await client.submit({ ...request, ...extras })).id));
    }
  });
  const last = ended.at(-1);
  expect(ended.filter(({ status }) => status === "completed")).toHaveLength(200);
  expect(msBetween(last.steps.at(-1).ended_at, last.expires_at)).toBeCloseTo(RETENTION_MS, -1);
  const [delivery] = (await client.call("listDeliveries")).data;
  expect(msBetween(delivery.created_at, delivery.expires_at)).toBeCloseTo(RETENTION_MS, -1);

  await eventually(async () => expect(await lastingKeys()).toEqual(baseline));
  await expect(client.getRun(last.id)).rejects.toMatchObject({ status: 404 });
  await expect(thread.idle()).rejects.toMatchObject({ status: 404 });
  const record = await client.call("getDecisionRecord", { params: { id: last.approval.id } });
  expect(record).toMatchObject({ run_id: last.id, status: "approved" });
  expect(msBetween(record.at, record.expires_at)).toBe(90 * DAY_MS);
  expect(await client.getRun(parked.id)).toEqual(parked);
  expect((await approve(fleet, parked.id)).status).toBe("completed");
}, 480_000);
