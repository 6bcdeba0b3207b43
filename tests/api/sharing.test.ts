// A tenant's branding, and the read-only link to a final plan.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Engine, readPolicy } from "@tripmate/engine";
import { createReadLimiter, READ_LIMITS } from "@tripmate/gateway/sharing/read-limits";
import { createLogger } from "@tripmate/platform";
import { startCollector } from "@tripmate/testing/otlp";
import { createTripWorkflow, isSharedWith } from "@tripmate/workflow";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { OVER_BUDGET, park } from "../approvals.fixture.ts";
import { callerTrace } from "../observability/trace.fixture.ts";
import { innerWordsIn, textOfPage } from "../planning/inner-words.fixture.ts";
import { complete, pngOf } from "../sharing.fixture.ts";
import { keysHolding, useApi } from "./api.fixture.ts";

const collector = await startCollector();
afterAll(() => collector.close());
const { fleet, send } = await useApi({ env: { ...collector.env, TRIPMATE_LOG_LEVEL: "debug" } });
const { client } = fleet;

const statusOf = async (url, init) => (await fetch(url, init)).status;
const secretOf = (url) => new URL(url).searchParams.get("token");
const calendarOf = (url) => url.replace("?", "/calendar.ics?");

async function shared(request, as = client) {
  const { id } = await complete(as, request);
  return { id, ...(await as.share(id)) };
}

function engineOverTheFleet() {
  const { store } = fleet;
  const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
  const engine = new Engine({
    store,
    log,
    policy: readPolicy({}),
    workflow: createTripWorkflow(store),
  });
  onTestFinished(() => engine.queues.close());
  return engine;
}

describe("branding", () => {
  test("is on its own tenant's plans, drafts marked, until it is removed", async () => {
    const admin = await fleet.clientFor({ tenant: "branded" });
    await admin.call("setBranding", { body: { name: " Fjord & Co ", colour: "Teal" } });
    await admin.call("setLogo", { body: new Blob([pngOf(60, 20)]) });
    expect(await admin.call("setBranding", { body: { colour: "F60" } })).toMatchObject({
      name: "Fjord & Co",
      colour: "#ff6600",
      logo: { width: 60, height: 20 },
    });
    const [own, others] = await Promise.all([park(admin), park(client)]);
    expect(await admin.plan(own.id, "html")).toMatch(
      /#ff6600[^]*src="data:image\/png;base64,.*Fjord &#38; Co[^]*draft, not approved/,
    );
    expect(await client.plan(others.id, "html")).not.toMatch(/Fjord|<img|#ff6600/);
    await admin.call("removeBranding");
    expect(await admin.plan(own.id, "html")).not.toMatch(/Fjord|<img|#ff6600/);
  });

  test.each([
    ["an SVG", '<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>', 400, "Save an SVG"],
    ["an address", "https://logos.example/acme.png", 400, "must be the file of"],
    ["an empty file", "", 400, "must be the file of"],
    ["too many pixels", pngOf(4097, 1), 400, "4097 × 1 pixels"],
    ["too many bytes", Buffer.concat([pngOf(9, 9), Buffer.alloc(2 ** 19)]), 413, "0.5 MB"],
  ])("refuses %s as a logo, and keeps the one it has", async (_, body, status, cause) => {
    const key = await fleet.createKey({ tenant: "logos" });
    const { body: before } = await send("PUT /v1/branding/logo", { key, body: pngOf(8, 8) });
    const headers = { "content-type": "image/png" };
    expect(await send("PUT /v1/branding/logo", { key, body, headers })).toMatchObject({
      status,
      body: { detail: expect.stringContaining(cause) },
    });
    expect((await send("GET /v1/branding", { key })).body).toEqual(before);
  });

  test("is set from the command line, where a bad colour changes nothing", async () => {
    const logo = join(fleet.env.TRIPMATE_DATA_DIR, "logo.jpg");
    writeFileSync(logo, pngOf(30, 10));
    const env = { TRIPMATE_API_KEY: await fleet.createKey({ tenant: "typed" }) };
    const branding = (...args) => fleet.cli(["branding", ...args], { env });
    expect(await branding("set", "--logo", logo, "--colour", "our blue")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("is not a colour"),
    });
    expect((await branding("set", "--name", "Acme", "--color", "navy")).stdout).toMatch(
      /^Name +Acme\nColour +#000080\n$/,
    );
    const { stdout } = await branding("set", "--name", "", "--logo", logo, "--json");
    expect(JSON.parse(stdout)).toMatchObject({
      name: null,
      colour: "#000080",
      logo: { data_url: expect.stringMatching(/^data:image\/png/) },
    });
  });
});

test("a plan that was delivered with inner words is reworded, except as JSON", async () => {
  const { id, url } = await shared();
  const old = "Tavily was not asked: TAVILY_API_KEY is not set.";
  await engineOverTheFleet().update(id, ({ run, state, checkpoint }) => {
    const stored = { ...state(), plan: { ...state().plan, gaps: [old] }, final_response: old };
    return { run, events: [], graph: { state: stored, checkpoint } };
  });
  const { plan, final_response } = await client.getRun(id);
  expect(plan.gaps).toEqual([old]);
  for (const text of [final_response, textOfPage(await (await fetch(url)).text())]) {
    expect(text).toContain("The web was not searched for hotels.");
    expect(innerWordsIn(text)).toEqual([]);
  }
});

describe("a read-only link", () => {
  test("shows the traveller's plan and its calendar with no key, and nothing else", async () => {
    const admin = await fleet.clientFor({ tenant: "strict" });
    await admin.call("setPolicy", { body: { currency: "EUR", room_per_night: { default: 1 } } });
    const { id, url } = await shared({ query: OVER_BUDGET }, admin);
    const reply = await fetch(`${url}&utm_source=mail`);
    expect(Object.fromEntries(reply.headers)).toMatchObject({
      "cache-control": "no-store",
      "referrer-policy": "no-referrer",
      "x-robots-tag": expect.stringContaining("noindex"),
      "content-security-policy": expect.stringMatching(/^default-src 'none';(?!.*script)/),
    });
    const text = textOfPage(await reply.text());
    expect(text).toMatch(/nothing is booked[^]*Not as requested[^]*over the limit[^]*Day 3/);
    expect(await admin.plan(id, "md")).toMatch(/over the cap/);
    expect(text).not.toMatch(/policy|the cap|Ana Approver|Just this once|draft/i);
    expect(innerWordsIn(text)).toEqual([]);

    expect(await statusOf(calendarOf(url))).toBe(400);
    const calendar = await fetch(`${calendarOf(url)}&start_date=2027-03-01`);
    expect(await calendar.text()).toMatch(/^BEGIN:VCALENDAR[^]*20270303/);

    const token = secretOf(url);
    const approval = id.replace("run_", "apr_");
    expect((await send(`GET /v1/runs/${id}`, { key: token })).status).toBe(401);
    expect(
      (await send(`GET /v1/approvals/${approval}_1?token=${token}`, { key: null })).status,
    ).toBe(401);
    expect(await statusOf(url, { method: "DELETE" })).toBe(404);
    expect(await statusOf(`${url}).`)).toBe(200);
  });

  test("is one at a time, ends at once when withdrawn, and is never revived", async () => {
    const { id } = await complete(client);
    const [{ url }, ...others] = await Promise.all([1, 2, 3].map(() => client.share(id)));
    expect(others).toMatchObject([{ url }, { url }]);
    expect((await fleet.cli(["runs", "link", id])).stdout).toBe(`${url}\n`);
    expect(await fleet.cli(["runs", "unshare", id])).toMatchObject({ code: 0 });
    expect([await statusOf(url), await statusOf(calendarOf(url))]).toEqual([404, 404]);
    expect((await send(`GET /v1/runs/${id}/share`)).body.code).toBe("not_shared");
    expect(await keysHolding(fleet, secretOf(url))).toEqual([]);

    const next = (await fleet.cli(["runs", "share", id])).stdout.trim();
    expect([await statusOf(url), await statusOf(next)]).toEqual([404, 200]);
  });

  test("is for a final plan, and for its own tenant's submitters and admins", async () => {
    await expect(client.share((await park(client)).id)).rejects.toMatchObject({
      status: 409,
      code: "run_not_completed",
    });
    const { id, url } = await shared();
    const [approver, stranger, submitter] = await Promise.all(
      [{ role: "approver" }, { tenant: "other" }, { role: "submitter" }].map(fleet.createKey),
    );
    for (const method of ["PUT", "GET", "DELETE"]) {
      expect((await send(`${method} /v1/runs/${id}/share`, { key: approver })).status).toBe(403);
      expect((await send(`${method} /v1/runs/${id}/share`, { key: stranger })).status).toBe(404);
    }
    expect((await send(`GET /v1/runs/${id}/share`, { key: submitter })).body.url).toBe(url);
    const seen = [`/v1/runs/${id}`, `/v1/runs/${id}/events`, "/v1/runs?format=csv"].map((path) =>
      send(`GET ${path}`, { key: approver }),
    );
    expect(JSON.stringify(await Promise.all(seen))).not.toContain(secretOf(url));
  });

  test("ends when its run is deleted, its requester is erased or its retention ends", async () => {
    const links = await Promise.all([shared(), shared({ requester: { id: "zoe" } }), shared()]);
    const statuses = () => Promise.all(links.map(({ url }) => statusOf(url)));
    expect(await statuses()).toEqual([200, 200, 200]);
    const [deleted, , expiring] = links;
    const engine = engineOverTheFleet();
    const run = await engine.runs.readRecord(expiring.id);
    const end = Date.parse(expiring.expires_at);
    const opensAt = (now) => isSharedWith(run, secretOf(expiring.url), now);
    expect([opensAt(end - 1), opensAt(end)]).toEqual([true, false]);

    await client.delete(deleted.id);
    await client.call("eraseRequester", { params: { id: "zoe" } });
    await engine.update(run.id, () => ({ run: { ...run, expiresAt: Date.now() }, events: [] }));
    expect(await statuses()).toEqual([404, 404, 404]);
  });

  test("that is cut, altered or another run's gets the same page for people", async () => {
    const [{ url, id }, other] = await Promise.all([shared(), shared()]);
    const dead = [
      url.slice(0, -1),
      url.split("?")[0],
      url.replace(id, other.id),
      url.replace(id, "%E0%A4"),
      `${url}&token=again`,
      `${fleet.url}/shared`,
    ];
    const pages = await Promise.all(dead.map((address) => fetch(address)));
    expect(pages.map(({ status }) => status)).toEqual(dead.map(() => 404));
    const texts = new Set(await Promise.all(pages.map((page) => page.text())));
    expect([...texts]).toEqual([expect.stringContaining("<h1>This link does not open a plan")]);
  });

  test("keeps its secret out of logs, traces and metrics", async () => {
    const { id, url } = await shared();
    const { headers, traceId } = callerTrace();
    for (const address of [url, calendarOf(url), `${url}0`]) await fetch(address, { headers });
    await client.call("withdrawShare", { params: { id }, headers });
    await collector.waitFor((span) => span.traceId === traceId && span.name.startsWith("DELETE"));
    await fleet.logs.waitFor(({ msg, run_id }) => msg === "link withdrawn" && run_id === id);
    const metrics = await (await fetch(`${fleet.service("gateway").opsUrl}/metrics`)).text();
    expect(metrics).toContain("tripmate_");
    expect(fleet.logs.text() + collector.bodies.join() + metrics).not.toContain(secretOf(url));
  });

  test("that is read too often is refused alone, and takes nothing from its successor", async () => {
    const { id, url } = await shared();
    const replies = [];
    for (let read = 0; read <= READ_LIMITS.perLinkAMinute; read++) {
      replies.push(await fetch(url, { method: "HEAD" }));
    }
    expect(replies.slice(-2).map(({ status }) => status)).toEqual([200, 429]);
    expect(replies.at(-1).headers.get("retry-after")).toMatch(/^\d+$/);
    await client.withdrawShare(id);
    expect(await statusOf((await client.share(id)).url)).toBe(200);
  });

  test("waits its turn among all links, and is refused when too many wait", async () => {
    const withinLimits = createReadLimiter();
    let release;
    const held = new Promise((resolve) => (release = resolve));
    let begun = 0;
    const read = (link) => withinLimits(`link ${link}`, () => (begun++, held));
    const { atOnce, waiting } = READ_LIMITS;
    const reads = Array.from({ length: atOnce }, (_, at) => read(at));
    await expect.poll(() => begun).toBe(atOnce);
    reads.push(...Array.from({ length: waiting }, (_, at) => read(atOnce + at)));
    await expect(read("last")).rejects.toMatchObject({ status: 429 });
    expect(begun).toBe(atOnce);
    release();
    await Promise.all(reads);
    expect(begun).toBe(atOnce + waiting);
  });
});
