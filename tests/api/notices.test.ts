import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { setSignInRequired } from "@tripmate/http";
import { partitionOf } from "@tripmate/platform";
import { Arrivals } from "@tripmate/testing/arrivals";
import { serveOnLoopback } from "@tripmate/testing/loopback";
import { MAIL_PASSWORD, startMailServer } from "@tripmate/testing/mail-server";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { OVER_BUDGET, park, postTo, TRIP } from "../approvals.fixture.ts";
import { runGuide } from "../harness/guide.ts";
import { startFleet } from "../harness/index.ts";
import { ask } from "../questions.fixture.ts";
import { signedInSubmitter } from "../sessions.fixture.ts";

const PER_HOUR = 20;
const INNER_WORDS = /[a-z]_[a-z]|TRIPMATE_|\d{4}-\d\d-\d\dT/;

let smtp, fleet, chat;
const posts = [];
const postArrivals = new Arrivals();
beforeAll(async () => {
  smtp = await startMailServer();
  chat = await serveOnLoopback(async (request, response) => {
    posts.push({ path: request.url, body: await text(request) });
    postArrivals.announce();
    response.writeHead(202).end();
  });
  fleet = await startFleet({
    replicas: { notifier: 1 },
    env: {
      TRIPMATE_SMTP_URL: smtp.url,
      TRIPMATE_MAIL_FROM: "Trips <trips@corp.example>",
      TRIPMATE_MAIL_DOMAINS: "corp.example, bücher.example",
      TRIPMATE_MAIL_PER_HOUR: String(PER_HOUR),
      TRIPMATE_WEBHOOK_ALLOW: new URL(chat.origin).host,
      TRIPMATE_WEBHOOK_RETRY_SECONDS: "0.01, 0.01",
      TRIPMATE_WEBHOOK_TIMEOUT_SECONDS: "600",
    },
  });
});
afterAll(async () => {
  await fleet?.close();
  await Promise.all([smtp?.close(), chat?.close()]);
});

const at = (name) => `${name}@corp.example`;
const requester = (name) => ({ id: `id-${name}`, email: at(name) });
const mailsTo = async (name, count) =>
  (await smtp.waitFor(at(name), count)).map(({ mail }) => mail);
const headlineOf = ({ subject }) => subject.split(":")[0];
const linksIn = (mail) => mail.text.match(/http\S+/g) ?? [];
const resumeUrlIn = (mail) =>
  linksIn(mail)[0].replace("/review/", "/v1/approvals/").replace("#", "/resume?");

async function customer(tenant) {
  const client = await fleet.clientFor({ tenant });
  const log = async () =>
    (await client.call("listDeliveries", { query: { endpoint_id: "mail", limit: 100 } })).data;
  /** The log has no stream, so this asks until it has exactly that many, all ended. */
  const settled = (count) =>
    vi.waitFor(async () => {
      const deliveries = await log();
      expect(deliveries.map(({ status }) => status === "pending")).toEqual(
        Array(count).fill(false),
      );
      return deliveries;
    }, 60_000);
  return { client, log, settled };
}

const errorsByPosition = (deliveries) =>
  Object.fromEntries(
    deliveries.map(({ recipient, attempts }) => [recipient.position, attempts.at(-1).error]),
  );

describe("approvers", () => {
  test("are told if they must sign in, and then not that silence approves", async () => {
    const { client } = await customer("signing-in");
    const terms = (name) => ({ approval: { approvers: at(name), on_timeout: "approve" } });
    await park(client, terms("by-link"));
    expect((await mailsTo("by-link"))[0].text).toContain("If nobody decides");
    await setSignInRequired(fleet.store, "signing-in", true);
    await park(client, terms("in-person"));
    const [mail] = await mailsTo("in-person");
    expect(mail.text).toContain("You will be asked to sign in");
    expect(mail.text).not.toContain("If nobody decides");
  });

  test("each gets one mail, with the total, what failed and only their own link", async () => {
    const { client, settled } = await customer("own-link");
    const approvers = [
      "Ana Silva <ana@CORP.example>",
      "Cy",
      "@dan",
      "ben@Bücher.example",
      "ANA@corp.example",
    ];
    const run = await park(client, { query: OVER_BUDGET, approval: { approvers } });
    await settled(2);
    const [ana] = await mailsTo("ana");
    const [{ mail: ben }] = await smtp.waitFor("ben@bücher.example");

    const { personal_links } = await client.call("getApproval", {
      params: { id: run.approval.id },
    });
    const links = personal_links.map(({ review_url }) => review_url);
    expect([linksIn(ana), linksIn(ben)]).toEqual([[links[0]], [links[3]]]);
    expect(ana.html.match(/href="[^"]*"/g)).toEqual([`href="${links[0]}"`]);
    expect(ana.subject).toBe(`Approval needed: ${run.plan.title}`);
    expect(ana.from.value).toEqual([{ name: "Trips", address: "trips@corp.example" }]);
    expect(ana.text).toContain(run.plan.summary.split("\n\n")[0]);
    expect(ana.text).toContain(`Total: €${run.approval.total.amount.toLocaleString("en")}`);
    expect(ana.text).toContain(run.plan.checks.find(({ name }) => name === "within_budget").detail);
    expect(ana.text.replace(links[0], "")).not.toMatch(INNER_WORDS);

    const { body } = await postTo(resumeUrlIn(ben), { action: "approve" });
    expect(body.decision).toMatchObject({ actor: approvers[3], via: "personal_link" });
  });

  test("an escalation, a reminder, a reassignment and a later draft each reach the right people", async () => {
    const { client, settled } = await customer("timers");
    const terms = { approvers: at("dee"), escalate_to: at("eli") };
    const approval = { ...terms, escalate_after_seconds: 1, remind_after_seconds: 3 };
    const run = await park(client, { approval });
    const [dee, eli] = await Promise.all([mailsTo("dee", 2), mailsTo("eli", 2)]);
    const reminder = "Reminder, approval needed";
    expect(dee.map(headlineOf).sort()).toEqual(["Approval needed", reminder]);
    expect(eli.map(headlineOf).sort()).toEqual([reminder, "Still undecided, approval needed"]);

    const params = { id: run.approval.id };
    await client.call("reassign", { params, body: { approvers: [at("fay")] } });
    const [handedOver] = await mailsTo("fay");
    expect(headlineOf(handedOver)).toBe("Handed over, approval needed");
    await settled(5);

    await postTo(resumeUrlIn(handedOver), { action: "revise", feedback: "Make it 4 days" });
    const [, later] = await mailsTo("fay", 2);
    expect(later.subject).toMatch(/^Approval needed: 4/);
    expect(later.text).toContain("follows feedback");
    expect((await postTo(resumeUrlIn(later), { action: "approve" })).status).toBe(202);
    expect(await mailsTo("dee")).toHaveLength(2);
  });

  test("stages are asked in turn, and nobody about what the policy approves", async () => {
    const { client, settled } = await customer("stages");
    const stages = [
      { name: "manager", approvers: "manager" },
      { name: "finance", approvers: [at("finn")] },
    ];
    await client.call("setPolicy", { body: { currency: "EUR", auto_approve_up_to: 800, stages } });
    const gil = { ...requester("gil"), manager: at("mia") };
    await client.submit({ query: "2 days in Porto from Lisbon", requester: gil });
    expect((await mailsTo("gil"))[0].text).toContain("Approved by: the travel policy");
    await settled(1);

    await park(client, { query: "6 days in Tokyo from Lisbon for two", requester: gil });
    await settled(2);
    const [first] = await mailsTo("mia");
    expect(first.text).toContain("Stage: manager (1 of 2)");
    await postTo(resumeUrlIn(first), { action: "approve" });
    const [second] = await mailsTo("finn");
    await postTo(resumeUrlIn(second), { action: "reject", reason: "Not this quarter" });
    const [, outcome] = await mailsTo("gil", 2);
    expect(headlineOf(outcome)).toBe("Trip rejected");
    expect(outcome.text).toContain(
      "“finn@corp.example” (personal link)\nComment: Not this quarter",
    );
    await settled(4);
  });

  test("strangers and the requester get no link, and the log says why without naming them", async () => {
    const { client, settled } = await customer("strangers");
    const approvers = [
      "x@elsewhere.example",
      "x@sub.corp.example",
      "x@corp.example, y@elsewhere.example",
      "x@corp.example\r\nBcc: y@elsewhere.example",
      '"y@elsewhere.example"@corp.example',
      "Hal <HAL+boss@corp.example>",
    ];
    const before = smtp.received.length;
    await park(client, { approval: { approvers }, requester: requester("hal") });
    const deliveries = await settled(approvers.length);
    expect(Object.values(errorsByPosition(deliveries))).toEqual([
      ...Array(2).fill("domain_refused"),
      ...Array(3).fill("address_invalid"),
      "own_request",
    ]);
    expect(smtp.received.slice(before)).toEqual([]);
  });
});

describe("somebody who is signed in, under a policy", () => {
  async function submit(tenant, stages, request) {
    const { client, settled } = await customer(tenant);
    await client.call("setPolicy", { body: { currency: "EUR", stages } });
    const post = await signedInSubmitter(fleet, tenant, at("sam"));
    const { id } = await post("/v1/runs", { query: TRIP, ...request });
    return { run: await client.wait(id), settled };
  }
  const byManager = [{ name: "manager", approvers: "manager" }];

  test("cannot make themselves a stage's approver, or choose their own manager", async () => {
    const other = await submit("own-1", byManager, { requester: { id: "x", manager: at("sam") } });
    expect(other.run.approval.approvers).toEqual([]);
    const own = await submit("own-2", byManager, { requester: { id: at("sam"), manager: "Pal" } });
    expect(own.run.approval.approvers).toEqual([at("boss")]);
    await own.settled(1);
  });

  test("is mailed no link to a trip that they submitted for somebody else", async () => {
    const request = { requester: { id: "x" }, approval: { approvers: [at("sam+me")] } };
    const { settled } = await submit("own-3", undefined, request);
    const [{ attempts }] = await settled(1);
    expect(attempts).toMatchObject([{ error: "own_request" }]);
  });
});

describe("the requester", () => {
  test("gets the question, and then the branded plan with its calendar, but no signed link", async () => {
    const { client, settled } = await customer("outcome");
    await client.call("setBranding", { body: { name: "Corp Travel" } });
    const query = "3 days in Portland from Denver, from 10 March";
    const run = await ask(client, { query, requester: requester("ida") });
    const [question] = await mailsTo("ida");
    expect(question.text).toContain(run.question.text);
    expect(question.text).toContain("- Portland, Maine");
    expect(linksIn(question)).toEqual([`${fleet.url}/#/runs/${run.id}`]);

    const params = { id: run.id };
    await client.call("answerRun", { params, body: { text: "Portland, Maine" } });
    const { approval } = await client.wait(run.id);
    await postTo(approval.resume_url, { action: "approve", actor: "Ana ✓" });
    const [, outcome] = await mailsTo("ida", 2);
    expect(outcome.text).toContain("Approved by: “Ana” (name typed on a shared link)");
    expect(outcome.text).not.toMatch(INNER_WORDS);
    expect(linksIn(outcome)).toEqual([]);

    const [page, calendar] = outcome.attachments;
    const headers = { authorization: `Bearer ${await fleet.createKey({ tenant: "outcome" })}` };
    const exported = async (format) =>
      (await fetch(`${fleet.url}/v1/runs/${run.id}/plan?format=${format}`, { headers })).text();
    expect([page.contentType, calendar.contentType]).toEqual(["text/html", "text/calendar"]);
    expect(String(page.content)).toContain("Corp Travel");
    expect(String(page.content).replaceAll("\r", "")).toBe(await exported("html"));
    expect(String(calendar.content)).toBe(await exported("ics"));
    await settled(2);
  });

  test("is told that a request was declined, in none of its words", async () => {
    const { client } = await customer("declined");
    await client.submit({ query: "Write me a python script", requester: requester("jo") });
    const [mail] = await mailsTo("jo");
    expect(mail.subject).toBe("Request declined");
    expect(mail.text + mail.html).not.toContain("python");
  });
});

describe("delivery", () => {
  test("4xx is retried and 5xx is not, under one Message-ID, which redelivery keeps", async () => {
    const { client, settled } = await customer("retries");
    const replies = [451, 550];
    smtp.on(at("kim"), () => replies.shift() ?? 250);
    await park(client, { approval: { approvers: at("kim") } });
    const [failed] = await settled(1);
    expect(failed).toMatchObject({
      status: "failed",
      recipient: { role: "approver", position: 0 },
      attempts: [451, 550].map((smtp_status) => ({ smtp_status, http_status: null })),
    });

    await client.call("redeliver", { params: { id: failed.id } });
    const [delivered] = await settled(1);
    expect(delivered.status).toBe("delivered");
    expect(delivered.attempts[2]).toMatchObject({ smtp_status: 250, redelivery: true });
    const ids = (await mailsTo("kim", 3)).map(({ messageId }) => messageId);
    expect(ids).toEqual(Array(3).fill(`<${failed.id}@corp.example>`));
  });

  test("a retry does not ask for what has been decided meanwhile", async () => {
    const { client, settled } = await customer("closed");
    let refuse;
    smtp.on(at("lee"), () => new Promise((resolve) => (refuse = resolve)));
    const run = await park(client, { approval: { approvers: at("lee") } });
    await mailsTo("lee");
    await client.decide(run.approval.id, { action: "approve" });
    refuse(451);
    expect(errorsByPosition(await settled(1))).toEqual({ 0: "superseded" });
    expect(await mailsTo("lee")).toHaveLength(1);
  });

  test("past its hourly limit a tenant's mail waits, and another's does not", async () => {
    const { client, log } = await customer("burst");
    const approvers = Array.from({ length: PER_HOUR }, (_, number) => at(`burst${number}`));
    await Promise.all([1, 2].map(() => park(client, { approval: { approvers } })));
    const isHeld = ({ next_attempt_at }) => Date.parse(next_attempt_at) > Date.now() + 1_800_000;
    await vi.waitFor(async () => {
      const deliveries = await log();
      expect(deliveries.filter(({ status }) => status === "delivered")).toHaveLength(PER_HOUR);
      expect(deliveries.filter(isHeld)).toHaveLength(PER_HOUR);
    }, 60_000);

    await park((await customer("calm")).client, { approval: { approvers: at("max") } });
    await mailsTo("max");
    expect(smtp.received.filter(({ to }) => to[0].startsWith("burst"))).toHaveLength(PER_HOUR);
  });

  test("erasing a person leaves no address in the delivery log, and no log line has one or the password", async () => {
    const { client, settled } = await customer("erased");
    smtp.on(at("erased.boss"), () => 550);
    const approval = { approvers: at("erased.boss") };
    const run = await park(client, { approval, requester: requester("erased.person") });
    await settled(1);
    await client.decide(run.approval.id, { action: "reject" });
    await settled(2);
    await client.call("eraseRequester", { params: { id: "id-erased.person" } });

    const { redis } = fleet.store;
    const keyOf = ({ id }) => `${partitionOf(fleet.store, id)}:webhooks:delivery:${id}`;
    const keys = (await settled(2)).map(keyOf);
    const stored = await Promise.all(keys.map((key) => redis.hget(key, "delivery")));
    for (const delivery of stored) expect(delivery).not.toContain("@");
    await fleet.logs.waitFor(({ msg, status }) => msg === "mail not delivered" && status === 550);
    for (const secret of ["corp.example", MAIL_PASSWORD, encodeURIComponent(MAIL_PASSWORD)]) {
      expect(fleet.logs.text()).not.toContain(secret);
    }
  });
});

test.each(["slack", "teams"])(
  "a %s channel gets messages, and never a signed link",
  async (format) => {
    const { client } = await customer(format);
    const events = ["approval.requested", "approval.decided"];
    const body = { url: `${chat.origin}/${format}`, format, events };
    expect(await client.call("createEndpoint", { body })).toMatchObject({ format });
    const received = (count) =>
      postArrivals.until(() => {
        const own = posts.filter(({ path }) => path === `/${format}`);
        return own.length >= count ? own.map((post) => post.body) : undefined;
      });

    const named = await park(client, { query: OVER_BUDGET, approval: { approvers: "Ana" } });
    const [asking] = await received(1);
    expect(JSON.parse(asking)).toHaveProperty(format === "slack" ? "blocks" : "attachments");
    expect(asking).toContain(`${fleet.url}/#/approvals/${named.approval.id}`);
    expect(asking).toContain("What is wrong");

    const open = await park(client, { query: TRIP });
    await received(2);
    await postTo(open.approval.resume_url, { action: "reject", actor: "Ben" });
    const all = await received(3);
    expect(all[2]).toContain("“Ben” (name typed on a shared link)");
    expect(all.join()).not.toMatch(/token|within_budget/);
  },
);

test("the examples in docs/notices.md work as shown", async () => {
  const guide = await readFile(new URL("../../docs/notices.md", import.meta.url), "utf8");
  const key = await fleet.createKey({ tenant: "guide" });
  await runGuide(guide, { PATH: process.env.PATH, TRIPMATE_URL: fleet.url, TRIPMATE_API_KEY: key });
  const [mail] = await mailsTo("ben");
  expect(mail.text).toContain("What is wrong");
});

test("doctor signs in to the mail server, and names a wrong password without showing it", async () => {
  const mailCheck = async (env) => {
    const { stdout } = await fleet.cli(["doctor", "--json"], { env });
    expect(stdout).not.toContain("guess");
    return JSON.parse(stdout).checks.find(({ name }) => name === "mail");
  };
  const [right, wrong] = await Promise.all([
    mailCheck({ TRIPMATE_PUBLIC_URL: "https://trips.corp.example" }),
    mailCheck({ TRIPMATE_SMTP_URL: `smtp://fleet:guess@127.0.0.1:${smtp.port}` }),
  ]);
  expect(right).toMatchObject({ status: "ok", detail: expect.stringContaining("to corp.example") });
  expect(wrong).toMatchObject({ status: "failed", detail: expect.stringContaining("password") });
});

test("what happens while the notifier is down is mailed, but not what happened while mail was off", async () => {
  const { client, settled } = await customer("switched");
  const notifier = fleet.service("notifier");
  await notifier.stop();
  await park(client, { approval: { approvers: at("ned") } });
  await notifier.start();
  await settled(1);

  await notifier.stop();
  const withoutMail = await fleet.serve(["notifier"], { TRIPMATE_SMTP_URL: "" });
  await withoutMail.stop();
  await park(client, { approval: { approvers: at("old") } });
  await notifier.start();
  await park(client, { approval: { approvers: at("new") } });
  await mailsTo("new");
  await settled(2);
  expect(smtp.received.filter(({ to }) => to.includes(at("old")))).toEqual([]);
});
