import { afterAll, beforeAll, expect, test } from "vitest";
import { eventsOf, park, postTo, stepsNamed } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";

let fleet, client, replicas;
beforeAll(async () => {
  // Halfway through a rotation: only the approval service has the new secret yet.
  fleet = await startFleet({
    replicas: { approval: 2 },
    env: { TRIPMATE_SIGNING_SECRETS: "the-older-signing-secret" },
    serviceEnv: {
      approval: { TRIPMATE_SIGNING_SECRETS: "the-newer-signing-secret,the-older-signing-secret" },
    },
  });
  client = fleet.client;
  replicas = [0, 1].map((copy) => fleet.service("approval", copy).urls.approval);
});
afterAll(() => fleet?.close());

const QUICK = { query: "Plan a 2-day trip to Lisbon", agents: ["itinerary_agent"] };
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, at) => make(at)));
const atReplica = (link, at) => link.replace(fleet.url, replicas[at % 2]);

/** Approves and rejects at once through both replicas, and holds that exactly one outcome won. */
async function race({ id, approval }) {
  const actions = ["approve", "approve", "reject", "reject", "reject", "approve"];
  const replies = await Promise.all(
    actions.map((action, at) => postTo(atReplica(approval.resume_url, at), { action })),
  );
  const events = (await eventsOf(client, id)).map(({ type }) => type);
  const run = await client.getRun(id);
  const winner = { completed: "approve", rejected: "reject", expired: null }[run.status];

  expect(run.decision?.action ?? null).toBe(winner);
  expect(replies.map(({ status }) => status)).toEqual(
    actions.map((action) => (action === winner ? 202 : 409)),
  );
  for (const { body } of replies) expect(body.decision).toEqual(run.approval.decision);
  expect(events.filter((type) => type === "approval.decided")).toHaveLength(winner ? 1 : 0);
  expect(events.filter((type) => /^run\.(completed|rejected|expired)/.test(type))).toHaveLength(1);
  expect(stepsNamed(run, "final_agent").map(({ attempts }) => attempts)).toEqual(
    winner === "approve" ? [1] : [],
  );
}

test("links signed before and after a rotation both work", async () => {
  const { id, resume_url: older } = (await park(client, QUICK)).approval;
  const { resume_url: newer } = await client.call("getApproval", { params: { id } });
  expect(newer).not.toBe(older);
  for (const link of [older, newer]) {
    expect(await postTo(link, { approved: true })).toMatchObject({ status: 202 });
  }
});

test("one of many simultaneous decisions wins across replicas", async () => {
  await times(10, async () => race(await park(client, QUICK)));
});

test("a decision and the deadline never both win", async () => {
  await times(12, async (at) => {
    const { id } = await client.submit({ ...QUICK, approval: { timeout_seconds: 2 } });
    const run = await client.wait(id);
    // Aims the callers at either side of the deadline. Whoever wins, the same must hold.
    const aim = Date.parse(run.approval.expires_at) - 200 + at * 20;
    await new Promise((resolve) => setTimeout(resolve, Math.max(0, aim - Date.now())));
    await race(run);
  });
});

test("a hundred runs approved once each all complete, and none asks again", async () => {
  const runs = await times(100, async (at) => {
    const { id, approval } = await park(client, QUICK);
    await postTo(atReplica(approval.resume_url, at), { approved: true });
    return client.wait(id);
  });
  for (const run of runs) {
    expect(run).toMatchObject({ status: "completed", approval: { revision: 1 } });
    expect(stepsNamed(run, "human_approval")).toHaveLength(1);
  }
});
