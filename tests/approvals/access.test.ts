import { TripMateClient } from "@tripmate/client";
import { startReceiver } from "@tripmate/testing/receiver";
import { createLinkSigner } from "@tripmate/workflow";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventsOf, park, postTo, tokenOf } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";

const SECRET = "a-signing-secret-for-tests";
const APPROVE = { action: "approve" };

let receiver, fleet, admin, submitter;
beforeAll(async () => {
  receiver = await startReceiver();
  fleet = await startFleet({
    env: {
      TRIPMATE_LOG_LEVEL: "debug",
      TRIPMATE_SIGNING_SECRETS: SECRET,
      TRIPMATE_WEBHOOK_ALLOW: receiver.host,
    },
  });
  admin = fleet.client;
  submitter = await fleet.clientFor({ role: "submitter" });
  await admin.call("createEndpoint", { body: { url: `${receiver.url}/registered` } });
});
afterAll(async () => {
  await fleet?.close();
  await receiver?.close();
});

const read = (client, id) => client.call("getApproval", { params: { id } });
const webhookAt = (path, run, type) =>
  receiver.waitFor(
    (one) => one.path === path && one.event.type === type && one.event.data.run_id === run.id,
  );

describe("a signed link", () => {
  test("is not decided by a mail scanner's GET or HEAD", async () => {
    const { approval } = await park(submitter);
    for (let visit = 0; visit < 5; visit++) {
      for (const method of ["GET", "HEAD"]) {
        const response = await fetch(`${approval.resume_url}&action=approve`, { method });
        expect([response.status, response.headers.get("allow")]).toEqual([405, "POST"]);
        await fetch(approval.review_url, { method });
      }
    }
    expect((await read(admin, approval.id)).status).toBe("pending");
    expect((await postTo(approval.resume_url, APPROVE)).status).toBe(202);
  });

  test("covers one revision of one run", async () => {
    const [first, other] = await Promise.all([park(submitter), park(submitter)]);
    await postTo(first.approval.resume_url, { action: "revise", feedback: "Make it 4 days" });
    const second = await submitter.wait(first.id);
    const approvals = [first, second, other].map(({ approval }) => approval);

    for (const own of approvals) {
      const holder = new TripMateClient({ url: fleet.url, token: tokenOf(own.resume_url) });
      expect(await read(holder, own.id)).toMatchObject({ id: own.id, resume_url: null });
      for (const { id } of approvals.filter((approval) => approval !== own)) {
        await expect(holder.decide(id, APPROVE)).rejects.toMatchObject({ code: "invalid_link" });
        await expect(read(holder, id)).rejects.toMatchObject({ code: "invalid_link" });
      }
      await expect(holder.call("listApprovals")).rejects.toMatchObject({ status: 401 });
      await expect(holder.getRun(own.run_id)).rejects.toMatchObject({ status: 401 });
    }
  });

  test("is refused once altered or expired", async () => {
    const { id, resume_url } = (await park(submitter)).approval;
    for (const altered of [
      resume_url.replace("token=", "token=9"),
      resume_url.replace(".any.", ".0."),
      resume_url.slice(0, -1),
    ]) {
      const reply = await postTo(altered, APPROVE);
      expect(reply).toMatchObject({ status: 401, body: { code: "invalid_link" } });
    }
    const grant = { approvalId: id, approver: null, expires: Math.floor(Date.now() / 1000) - 1 };
    const old = createLinkSigner(fleet.url, [SECRET]).sign(grant);
    const reply = await postTo(old.resume_url, APPROVE);
    expect(reply).toMatchObject({ status: 410, body: { code: "link_expired" } });
    expect((await read(admin, id)).status).toBe("pending");
  });

  test("expires a day after the approval's deadline", async () => {
    const { resume_url, expires_at } = (await park(submitter)).approval;
    const deadline = Math.ceil(Date.parse(expires_at) / 1000);
    expect(parseInt(tokenOf(resume_url))).toBe(deadline + 86_400);
  });

  test("stays out of debug logs, as does the secret", async () => {
    const { id, approval } = await park(submitter, { callback_url: receiver.url });
    const isResume = ({ path }) => path === `/v1/approvals/${approval.id}/resume`;
    await fetch(approval.resume_url);
    await fetch(approval.resume_url, { method: "POST", body: "{" });
    await postTo(approval.resume_url, APPROVE);
    await fleet.logs.waitFor((line) => isResume(line) && line.status === 202);
    await webhookAt("/", { id }, "run.completed");

    expect(fleet.logs.text()).not.toContain(tokenOf(approval.resume_url).split(".").at(-1));
    expect(fleet.logs.text()).not.toContain(SECRET);
  });
});

describe("a run that names its approvers", () => {
  const escalating = {
    approvers: ["Ana", "Ben"],
    escalate_to: "Cy",
    remind_after_seconds: 1,
    escalate_after_seconds: 2,
  };
  const holders = ({ event }) => event.data.personal_links.map(({ approver }) => approver);

  test("reminds, then escalates, and each link decides in its holder's name", async () => {
    const run = await park(submitter, { approval: escalating });
    const [requested, reminded, escalated] = await Promise.all(
      ["requested", "reminded", "escalated"].map((type) =>
        webhookAt("/registered", run, `approval.${type}`),
      ),
    );
    expect([requested, reminded, escalated].map(holders)).toEqual([
      ["Ana", "Ben"],
      ["Ana", "Ben"],
      ["Ana", "Ben", "Cy"],
    ]);
    const links = escalated.event.data.personal_links;
    expect(links.slice(0, 2)).toEqual(requested.event.data.personal_links);
    expect((await read(admin, run.approval.id)).personal_links).toEqual(links);

    const { body } = await postTo(links[2].resume_url, { ...APPROVE, actor: "Ana" });
    expect(body.decision).toMatchObject({ actor: "Cy", via: "personal_link" });
    expect(body.personal_links).toEqual([]);
    const trail = body.audit.map(({ type }) => type);
    expect(trail).toEqual(["requested", "reminded", "escalated", "decided"]);
  });

  test("shows the submitter no link by any route", async () => {
    const callback_url = `${receiver.url}/callback`;
    const run = await park(submitter, { approval: escalating, callback_url });
    const approver = await fleet.clientFor({ role: "approver" });
    const seen = [
      run,
      await eventsOf(submitter, run.id, "approval.escalated"),
      await webhookAt("/callback", run, "approval.requested"),
      await webhookAt("/callback", run, "approval.reminded"),
      await webhookAt("/callback", run, "approval.escalated"),
      await read(submitter, run.approval.id),
      await read(approver, run.approval.id),
      await approver.call("listApprovals", { query: { approver: "Cy" } }),
      await submitter.call("listRuns", { query: { limit: 1 } }),
      await submitter.call("listDeliveries", { query: { run_id: run.id } }),
      await submitter.call("cancelRun", { params: { id: run.id } }),
    ];
    for (const view of seen) {
      expect(JSON.stringify(view)).toContain(run.id);
      expect(JSON.stringify(view)).not.toContain("token=");
    }
    expect((await webhookAt("/registered", run, "approval.requested")).body).toContain("token=");
    const registering = submitter.call("createEndpoint", { body: { url: callback_url } });
    await expect(registering).rejects.toMatchObject({ status: 403 });
  });

  test("takes an approver's key only in a named person's name", async () => {
    const { id } = (await park(submitter, { approval: { approvers: "Ana", escalate_to: "Cy" } }))
      .approval;
    const bot = await fleet.clientFor({ role: "approver", name: "chat bot" });
    for (const [client, actor] of [[submitter, "Ana"], [bot], [bot, "Cy"]]) {
      await expect(client.decide(id, { ...APPROVE, actor })).rejects.toMatchObject({ status: 403 });
    }
    const { decision } = await bot.decide(id, { ...APPROVE, actor: "ana" });
    expect(decision).toMatchObject({ actor: "ana", via: "key" });
  });
});

test("another tenant's approval, like an unknown one, is not found", async () => {
  const stranger = await fleet.clientFor({ tenant: "globex" });
  const { id } = (await park(submitter)).approval;
  const missing = { status: 404, code: "not_found" };
  await expect(read(stranger, id)).rejects.toMatchObject(missing);
  await expect(stranger.decide(id, APPROVE)).rejects.toMatchObject(missing);
  expect((await stranger.call("listApprovals")).data).toEqual([]);
  await expect(read(admin, id.replace(/1$/, "2"))).rejects.toMatchObject(missing);
  await expect(read(admin, "nonsense")).rejects.toMatchObject(missing);

  await admin.decide(id, APPROVE);
  const record = stranger.call("getDecisionRecord", { params: { id } });
  await expect(record).rejects.toMatchObject(missing);
});
