import { EventEmitter, once } from "node:events";
import { startReceiver } from "@tripmate/testing/receiver";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { eventsOf, park, postTo } from "../approvals.fixture.ts";
import { eventually } from "../faults/faults.fixture.ts";
import { startFleet } from "../harness/index.ts";

const ANA = { id: "e42", name: "Ana Ruiz", email: "ana@acme.example", manager: "Mia" };
const STAGES = [
  { name: "manager", approvers: "manager" },
  { name: "finance", above: 100, approvers: ["Finn", "ana  ruiz"], timeout_seconds: 3600 },
];
const approve = { action: "approve" };

let fleet, receiver;
let tenants = 0;
beforeAll(async () => {
  receiver = await startReceiver();
  fleet = await startFleet({
    replicas: { approval: 2, "final-agent": 1 },
    env: { TRIPMATE_WEBHOOK_ALLOW: receiver.host, TRIPMATE_LOCK_SECONDS: "4" },
  });
});
afterAll(() => Promise.all([fleet?.close(), receiver?.close()]));

/** An admin of a new tenant with this policy. */
async function adminUnder(rules) {
  const tenant = `tenant-${(tenants += 1)}`;
  const admin = await fleet.clientFor({ tenant, role: "admin", name: "Desk" });
  if (rules) await admin.call("setPolicy", { body: { currency: "EUR", ...rules } });
  return { admin, tenant };
}

const linkTo = async (admin, id) =>
  (await admin.call("getApproval", { params: { id } })).personal_links[0].resume_url;

test("each stage is an approval of its own, which the submitter cannot steer round", async () => {
  const { admin, tenant } = await adminUnder({ stages: STAGES });
  const approval = { approvers: ["Pal"], on_timeout: "approve", allowed_actions: ["approve"] };
  const run = await park(admin, { requester: ANA, approval, agents: ["itinerary_agent"] });
  expect(run.approval).toMatchObject({
    stage: "manager",
    stages: ["manager", "finance"],
    approvers: ["Mia"],
    allowed_actions: ["approve", "reject"],
    resume_url: null,
    total: { amount: run.plan.budget.total },
  });
  const pal = await fleet.clientFor({ tenant, role: "approver", name: "Pal" });
  await expect(pal.decide(run.approval.id, approve)).rejects.toMatchObject({ status: 403 });

  const mias = await linkTo(admin, run.approval.id);
  expect(await postTo(mias, approve)).toMatchObject({ status: 202 });
  expect(await postTo(mias, approve)).toMatchObject({ status: 202 });
  const { status, approval: second } = await admin.getRun(run.id);
  expect([status, second.stage, second.draft_number]).toEqual(["awaiting_approval", "finance", 1]);
  expect(second.approvers).toEqual(["Finn"]);
  expect(Date.parse(second.expires_at) - Date.parse(second.created_at)).toBe(3_600_000);
  const forged = mias.replace(run.approval.id, second.id);
  expect(await postTo(forged, approve)).toMatchObject({ status: 401 });

  const mia = await fleet.clientFor({ tenant, role: "approver", name: "Mia" });
  const asFinn = mia.decide(second.id, { ...approve, actor: "Finn" });
  await expect(asFinn).rejects.toMatchObject({ status: 403 });
  const own = admin.decide(second.id, { ...approve, actor: "ANA@acme.example" });
  await expect(own).rejects.toMatchObject({ status: 403, code: "own_request" });
  await postTo(await linkTo(admin, second.id), approve);
  const { approval: last } = await admin.wait(run.id);
  expect(last.audit.map(({ stage, type, actor }) => [stage, type, actor])).toEqual([
    ["manager", "requested", undefined],
    ["manager", "decided", "Mia"],
    ["finance", "requested", undefined],
    ["finance", "decided", "Finn"],
  ]);
  for (const { id } of [run.approval, second]) {
    const record = await admin.call("getDecisionRecord", { params: { id } });
    expect(record).toMatchObject({ status: "approved", policy_version: 1 });
  }
});

test("a stage with no approver waits for an admin, whose reassigning ends the old links", async () => {
  const { admin } = await adminUnder({ stages: STAGES.slice(0, 1) });
  const { id, approval } = await park(admin, { requester: { id: "e42" } });
  expect(approval).toMatchObject({ approvers: [], resume_url: null });
  expect(approval.notice).toContain("An admin can");
  const reassign = (approvers) =>
    admin.call("reassign", { params: { id: approval.id }, body: { approvers } });
  await expect(reassign(["E42"])).rejects.toMatchObject({ status: 400 });

  const [bens] = (await reassign(["Ben"])).personal_links;
  const [cys] = (await reassign(["Cy"])).personal_links;
  const revise = { action: "revise", feedback: "make it 4 days" };
  expect((await postTo(bens.resume_url, revise)).body.code).toBe("link_reassigned");
  expect((await postTo(cys.resume_url, revise)).body.decision.actor).toBe("Cy");
  expect((await admin.wait(id)).approval).toMatchObject({ draft_number: 2, approvers: ["Cy"] });
  await expect(reassign(["Di"])).rejects.toMatchObject({ code: "already_decided" });
});

test("words that keep the flights out of the total dodge no stage and no rule", async () => {
  const stages = [{ name: "finance", above: 2000, approvers: ["Finn"] }];
  const cabins = [{ from_hours: 0, highest: "economy" }];
  const { admin } = await adminUnder({ stages, cabins });
  const [excluding, fromNowhere] = await Promise.all([
    park(admin, { query: "4 days in Tokyo from Lisbon for two, 1900 EUR excluding flights" }),
    park(admin, { query: "2 days in Tokyo in business class" }),
  ]);
  expect(excluding.plan.budget.total).toBeLessThan(2000);
  expect(excluding.approval.total.amount).toBeGreaterThan(2000);
  expect(excluding.approval.stage).toBe("finance");
  expect(fromNowhere.plan.policy.total.amount).toBeLessThan(2000);
  expect(fromNowhere.approval).toMatchObject({ stage: "finance", needs_reason: true });
});

test("approving a breach needs a reason, and its submitter has no link to do it with", async () => {
  const { admin, tenant } = await adminUnder({
    blocked_countries: ["PT"],
    auto_approve_up_to: 1e6,
  });
  const submitter = await fleet.clientFor({ tenant, role: "submitter" });
  const run = await park(submitter);
  const params = { id: run.approval.id };
  const seen = [
    run,
    await submitter.call("getApproval", { params }),
    await eventsOf(submitter, run.id, "approval.requested"),
  ];
  expect(JSON.stringify(seen)).not.toContain("token=");
  const { approval } = await admin.getRun(run.id);
  expect(approval).toMatchObject({ needs_reason: true, stage: null });
  const refused = await postTo(approval.resume_url, { action: "approve", reason: " " });
  expect([refused.status, refused.body.code]).toEqual([422, "reason_required"]);
  const { body } = await postTo(approval.resume_url, { action: "approve", reason: "The client" });
  expect(body.decision.feedback).toBe("The client");
});

test.each([
  [{}, "completed"],
  [{ amend_tolerance: 5 }, "completed"],
  [{ amend_tolerance: 0.1 }, "awaiting_approval"],
])("with no policy and %j, a dearer amendment leaves the run %s", async (approval, status) => {
  const { admin } = await adminUnder(null);
  const run = await park(admin, { approval });
  await admin.decide(run.approval.id, { action: "amend", feedback: "make it 5 days" });
  const amended = await admin.wait(run.id);
  expect(amended.plan.budget.total).toBeGreaterThan(run.plan.budget.total * 1.1);
  expect(amended.status).toBe(status);
});

test("webhooks carry the total, stage and requester, and decisions go only to who asks", async () => {
  const { admin } = await adminUnder({ stages: STAGES.slice(0, 1) });
  const got = { asked: [], usual: [] };
  const urlOf = (name) =>
    receiver.on(`/${name}`, ({ event }) => {
      got[name].push(event);
      return { status: 204 };
    });
  await admin.call("createEndpoint", {
    body: { url: urlOf("asked"), events: ["approval.decided"] },
  });
  await admin.call("createEndpoint", { body: { url: urlOf("usual") } });
  const { id, approval } = await park(admin, { requester: ANA });
  await admin.decide(approval.id, { action: "amend", feedback: "make it 2 days" });
  const { budget } = (await admin.wait(id)).plan;
  await eventually(() => expect([got.asked.length, got.usual.length]).toEqual([1, 2]));

  const about = { stage: "manager", requester: ANA, total: approval.total };
  expect(got.asked[0].data).toMatchObject({ ...about, action: "amend" });
  expect(Object.fromEntries(got.usual.map(({ type, data }) => [type, data]))).toMatchObject({
    "approval.requested": about,
    "run.completed": { ...about, total: { amount: budget.total } },
  });
  const { data } = await admin.call("listDeliveries", { query: { run_id: id } });
  expect(data).toHaveLength(3);
});

const cases = fc.record({
  figures: fc.array(fc.option(fc.integer({ min: 400, max: 1600 }), { nil: undefined, freq: 3 }), {
    minLength: 2,
    maxLength: 3,
  }),
  races: fc.array(
    fc.shuffledSubarray(
      [
        approve,
        { action: "amend", feedback: "make it 2 days" },
        { action: "amend", feedback: "make it 5 days" },
        { action: "revise", feedback: "make it 4 days" },
      ],
      { minLength: 2, maxLength: 3 },
    ),
    { minLength: 2, maxLength: 4 },
  ),
});

/** Races each set of decisions through both replicas, and then approves until the run ends. */
async function playOut({ figures, races }, decisions) {
  const stages = figures.map((above, at) => ({ name: `s${at}`, above, approvers: [`P${at}`] }));
  const { admin } = await adminUnder({ stages });
  let run = await park(admin);
  for (let round = 0; run.status === "awaiting_approval"; round++) {
    const { id } = run.approval;
    const racers = races[round] ?? [approve, approve];
    const send = async (body, at) => {
      const desk = fleet.service("approval", at % 2).urls.approval;
      const link = run.approval.resume_url ?? (await linkTo(admin, id));
      const { status } = await postTo(link.replace(fleet.url, desk), body);
      expect([202, 409]).toContain(status);
      return status === 202 ? [JSON.stringify(body)] : [];
    };
    const won = await Promise.all(racers.map((body, at) => eventually(() => send(body, at))));
    expect(new Set(won.flat()).size).toBe(1);
    decisions.emit("made");
    run = await admin.wait(run.id);
  }
  return { stages, run, events: await eventsOf(admin, run.id) };
}

test("under races and restarts, every stage that the final total needs decides, once", async () => {
  const decisions = new EventEmitter();
  const playing = fc.sample(cases, { seed: 3, numRuns: 10 }).map((one) => playOut(one, decisions));
  await once(decisions, "made");
  const victims = [fleet.service("approval", 1), fleet.service("final-agent")];
  await Promise.all(victims.map((victim) => victim.kill().then(() => victim.start())));

  for (const { stages, run, events } of await Promise.all(playing)) {
    expect(run.status).toBe("completed");
    const decided = events
      .filter(({ type }) => type === "approval.decided")
      .map(({ data }) => data);
    expect(decided.map(({ revision }) => revision)).toEqual(decided.map((_, at) => at + 1));

    const { total } = run.plan.budget;
    const standing = decided.slice(decided.findLastIndex(({ action }) => action === "revise") + 1);
    const vouching = standing.filter((decision) => decision.total.amount >= total);
    const needed = stages.filter(({ above = 0 }) => total > above).map(({ name }) => name);
    expect(vouching.map(({ stage }) => stage)).toEqual(expect.arrayContaining(needed));
  }
});
