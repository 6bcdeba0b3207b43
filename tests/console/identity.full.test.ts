import { createSessionStore } from "@tripmate/http";
import { serveOnLoopback } from "@tripmate/testing/loopback";
import { startOidcProvider } from "@tripmate/testing/oidc";
import { createProxyServer } from "httpxy";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { keysHolding } from "../api/api.fixture.ts";
import { eventsOf, park as parkWith, postTo, tokenOf, TRIP } from "../approvals.fixture.ts";
import { freeApiPorts } from "../harness/layout.ts";
import { inspect, press, see, useConsole, visit } from "./console.fixture.ts";

const account = (name, org, groups, more = {}) => {
  const email = `${name.toLowerCase()}@example.com`;
  return { name, email, email_verified: true, org, groups, ...more };
};
const provider = await startOidcProvider({
  ana: account("Ana", "acme", ["staff", "managers"]),
  ida: account("Ida", "strict", ["admins"]),
  mia: account("Mia", "strict", ["staff"]),
  lee: account("Lee", "strict", ["managers"]),
  sam: account("Sam", "ruled", ["staff", "managers"], { manager: "mia@example.com" }),
  impostor: account("Mia", "strict", ["managers"], {
    name: "mia@example.com",
    email_verified: false,
  }),
  guest: account("Guest", "acme", ["admin"]),
  outsider: account("Out", "elsewhere", ["admins"]),
});

/** Serves two gateways under /travel, and at / a page of the same site that is not ours. */
const replicas = [];
const forwarder = createProxyServer({});
const neighbour = await serveOnLoopback((request, response) => {
  if (!request.url.startsWith("/travel/")) return void response.end("<!doctype html>");
  const target = replicas[request.url.includes("/auth/callback") ? 1 : 0];
  forwarder.web(request, response, { target }).catch(() => response.destroy());
});
afterAll(() => Promise.all([provider.close(), neighbour.close()]));

const env = {
  ...provider.env,
  TRIPMATE_OIDC_TENANT_CLAIM: "org",
  TRIPMATE_OIDC_TENANTS: "acme=acme,strict=strict,ruled=ruled",
  TRIPMATE_OIDC_ROLES: "admins=admin,managers=approver,staff=submitter",
  TRIPMATE_OIDC_MANAGER_CLAIM: "manager",
  TRIPMATE_LOG_LEVEL: "debug",
};
const { fleet, open, openTab, park, signIn } = await useConsole({ env }, [
  provider.issuer,
  neighbour.origin,
]);

const APPROVE = { action: "approve" };
const buttons = (page) =>
  page.getByRole("region", { name: "Your decision" }).getByRole("button").allInnerTexts();
const read = (client, id) => client.call("getApproval", { params: { id } });

describe("a decision says how its name is known", () => {
  test("a name typed on a shared link cannot pass for a verified one, wherever it is shown", async () => {
    const { id, approval } = await park({ external_id: "typed" });
    const actor = "Ana ✓ (verified)";
    await postTo(approval.resume_url, { ...APPROVE, actor });
    const words = "“Ana (verified)” (name typed on a shared link)";

    const attribution = { actor, via: "link", name_source: "typed_on_link", identity: null };
    expect((await fleet.client.wait(id)).decision).toMatchObject(attribution);
    const events = await eventsOf(fleet.client, id);
    expect(events.find(({ type }) => type === "approval.decided").data).toMatchObject(attribution);
    expect((await postTo(approval.resume_url, { action: "reject" })).body.detail).toContain(words);
    expect((await fleet.cli(["runs", "show", id])).stdout).toContain(words);
    const call = { name: "get_trip", arguments: { run_id: id } };
    const overMcp = await fetch(`${fleet.url}/mcp`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${fleet.key}`,
        accept: "application/json, text/event-stream",
        "content-type": "application/json",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: call }),
    });
    expect(await overMcp.text()).toContain(`"decided_by":"${words}"`);
    const query = { status: "approved", external_id: "typed", format: "csv" };
    const csv = await fleet.client.fetch("listApprovals", { query });
    expect(await csv.text()).toContain(`${actor},typed_on_link`);

    const shown = "by Ana (verified) name typed on a shared link";
    const linked = await open(approval.review_url);
    await see(linked, shown);
    expect(await linked.locator(".name-source.verified").count()).toBe(0);
    await inspect(linked, "typed-name");
    const page = await signIn();
    for (const address of [`runs/${id}`, "approvals?status=approved"]) {
      await page.getByRole("navigation", { name: "Sections" }).waitFor();
      await page.goto(`${fleet.url}/#/${address}`);
      await see(page, shown);
    }
  });

  test("a key's own name, a name typed with a key and a personal link differ", async () => {
    const key = await fleet.clientFor({ role: "approver", name: "Ana" });
    const [own, typed, personal] = await Promise.all([
      park(),
      park(),
      park({ approval: { approvers: "Ana" } }),
    ]);
    const [link] = (await read(fleet.client, personal.approval.id)).personal_links;
    const decided = [
      await key.decide(own.approval.id, APPROVE),
      await key.decide(typed.approval.id, { ...APPROVE, actor: "Ben" }),
      (await postTo(link.resume_url, APPROVE)).body,
    ];
    expect(decided.map(({ audit }) => audit.at(-1).name_source)).toEqual([
      "key_name",
      "typed_with_key",
      "personal_link",
    ]);
  });
});

describe("somebody who may not decide", () => {
  test("is told who may, and is offered no button", async () => {
    const { id, approval } = await park({ approval: { approvers: ["Ben", "Cy"] } });
    const holder = { role: "approver", name: "Ana" };
    const ana = await fleet.clientFor(holder);
    const { actions, refusal } = (await read(ana, approval.id)).permission;
    expect(actions).toEqual([]);
    await expect(ana.decide(approval.id, APPROVE)).rejects.toMatchObject({
      code: refusal.code,
      message: refusal.detail,
    });

    const page = await signIn(await fleet.createKey(holder));
    await page.getByRole("navigation", { name: "Sections" }).waitFor();
    for (const address of [`runs/${id}`, `approvals/${approval.id}`]) {
      await page.goto(`${fleet.url}/#/${address}`);
      await see(page, "You are not named on this draft. It is for Ben or Cy to decide.");
      expect(await buttons(page)).toEqual([]);
    }
    await inspect(page, "not-named");
  });

  test("may still revise or reject their own request", async () => {
    const key = await fleet.createKey({ tenant: "own", name: "Ana" });
    const admin = await fleet.clientFor({ tenant: "own" });
    await admin.call("setPolicy", { body: { currency: "EUR" } });
    const { approval } = await parkWith(admin, { requester: { id: "e1", name: "Ana" } });
    const page = await signIn(key);
    await page.getByRole("navigation", { name: "Sections" }).waitFor();
    await page.goto(`${fleet.url}/#/approvals/${approval.id}`);
    await see(page, "You asked for this trip, so somebody else must approve it.");
    expect((await buttons(page)).sort()).toEqual(["Edit", "Reject", "Revise"]);
    await inspect(page, "own-request");
  });
});

test("a cancelled run says who cancelled it, and when", async () => {
  const { id } = await park();
  const page = await signIn(await fleet.createKey({ role: "submitter", name: "Sam" }));
  await page.getByRole("navigation", { name: "Sections" }).waitFor();
  await page.goto(`${fleet.url}/#/runs/${id}`);
  await press(page, "Cancel run");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel run" }).click();
  await see(page, /Cancelled by Sam API key's name · \d/);
  await inspect(page, "cancelled");

  // Cancelling again changes nothing.
  const { cancellation, approval } = await fleet.client.cancel(id);
  expect(cancellation).toMatchObject({ actor: "Sam", name_source: "key_name" });
  expect(approval.audit.at(-1)).toMatchObject({ type: "cancelled", ...cancellation });
  expect((await eventsOf(fleet.client, id)).at(-1).data).toMatchObject({ cancellation });
});

const WORK_ACCOUNT = "Use your work account";
const doctor = async () => {
  const { checks } = JSON.parse((await fleet.cli(["doctor", "--json"])).stdout);
  return checks.find(({ name }) => name === "sign-in");
};

test("a provider that is down is reported, and stops neither the gateway nor keys", async () => {
  const page = await open("/");
  await press(page, WORK_ACCOUNT);
  await see(page, "Sign-in is unavailable");
  await page.getByLabel("API key").fill(fleet.key);
  await press(page, "Sign in with the key");
  await page.getByLabel("Your trip").waitFor();
  expect(await doctor()).toMatchObject({ status: "failed" });
});

describe("with the provider up", () => {
  beforeAll(() => provider.open([fleet.url, `${neighbour.origin}/travel`]));

  async function giveAccount(page, name) {
    await page.getByLabel("Account").fill(name);
    await press(page, "Continue");
  }

  async function signInAs(name, address = "/") {
    const page = await open(address);
    await press(page, WORK_ACCOUNT);
    await giveAccount(page, name);
    await page.getByRole("button", { name: "Sign out" }).waitFor();
    return page;
  }

  const sessionCookieOf = async (page) =>
    (await page.context().cookies()).find(({ name }) => name === "tripmate_session");

  /** Calls the API as one of the console's pages would, with that browser's cookie. */
  async function sessionOf(page) {
    const { name, value } = await sessionCookieOf(page);
    const own = { cookie: `${name}=${value}`, origin: fleet.url };
    return async (line, { body, headers, via = fleet.url } = {}) => {
      const [method, path] = line.split(" ");
      const request = { method, headers: { ...own, ...headers }, body: JSON.stringify(body) };
      return fetch(via + path, request);
    };
  }
  const answerOf = async (sending) => {
    const reply = await sending;
    return { ...(await reply.json()), http: reply.status };
  };

  async function approveOn(page) {
    await press(page, "Approve");
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /^Approve/ })
      .click();
    await see(page, "verified by sign-in");
  }

  test("a person comes back to the page that they asked for, and decides in a verified name", async () => {
    const { id, approval } = await park({ approval: { approvers: "Ana@Example.com" } });
    const page = await open(`/#/approvals/${approval.id}`);
    await see(page, WORK_ACCOUNT);
    await inspect(page, "sign-in-provider");
    await press(page, WORK_ACCOUNT);
    await giveAccount(page, "ana");
    await approveOn(page);
    expect(page.url()).toBe(`${fleet.url}/#/approvals/${approval.id}`);
    await inspect(page, "verified-name");

    const identity = { issuer: provider.issuer, subject: "ana", email: "ana@example.com" };
    const verified = { actor: identity.email, via: "sign_in", name_source: "sign_in", identity };
    expect((await fleet.client.getRun(id)).decision).toMatchObject(verified);
    const record = await fleet.client.call("getDecisionRecord", { params: { id: approval.id } });
    expect(record.via).toBe("sign_in");
    expect(JSON.stringify(record)).not.toContain("example.com");

    const cookie = await sessionCookieOf(page);
    expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Lax" });
    expect(await keysHolding(fleet, cookie.value)).toEqual([]);
    expect(provider.seen.join()).toMatch(/nonce=.*code_challenge_method=S256/);
    expect(fleet.logs.text()).toContain("signed in");
    for (const secret of [cookie.value, env.TRIPMATE_OIDC_CLIENT_SECRET, "code=", "eyJ"]) {
      expect(fleet.logs.text()).not.toContain(secret);
    }
    expect(await doctor()).toMatchObject({ status: "ok" });
  });

  test("somebody with no tenant or no role is told so, gets no session, and can change account", async () => {
    const page = await open("/");
    await press(page, WORK_ACCOUNT);
    await press(page, "Cancel");
    await see(page, "You were not signed in");
    await press(page, WORK_ACCOUNT);
    await giveAccount(page, "guest");
    await see(page, "Your account has no role in TripMate");
    await inspect(page, "no-role");
    expect(await sessionCookieOf(page)).toBeUndefined();
    await press(page, "Use another account");
    await giveAccount(page, "outsider");
    await see(page, "Your account belongs to no organisation here");
    expect(await sessionCookieOf(page)).toBeUndefined();
  });

  test("a callback works only in the browser that began it, and leads to no other site", async () => {
    const away = encodeURIComponent(`${neighbour.origin}/`);
    const began = await open(`/auth/sign-in?review=${away}`);
    const attempt = (await began.context().cookies()).find(({ name }) => name.endsWith("sign_in"));
    await began.context().clearCookies({ name: attempt.name });
    const called = began.waitForRequest(/auth\/callback\?/);
    await giveAccount(began, "ana");
    await see(began, "That sign-in has expired");
    const callback = (await called).url();

    const other = await open("/auth/sign-in");
    await other.goto(callback);
    await see(other, "That sign-in has expired");
    expect(await sessionCookieOf(other)).toBeUndefined();

    await began.context().addCookies([attempt]);
    await began.goto(callback);
    await see(began, "ana@example.com");
    expect(began.url()).toBe(`${fleet.url}/`);
  });

  test.each([
    ["nonce", 1],
    ["PKCE verifier", 2],
  ])("a reply that does not match the browser's %s gives no session", async (_, place) => {
    const page = await open("/auth/sign-in");
    const attempt = (await page.context().cookies()).find(({ name }) => name.endsWith("sign_in"));
    const value = attempt.value.split("~").with(place, "x".repeat(43)).join("~");
    await page.context().addCookies([{ ...attempt, value }]);
    await giveAccount(page, "ana");
    await see(page, "Sign-in failed");
    expect(await sessionCookieOf(page)).toBeUndefined();
  });

  test("a page on another port can change nothing with the cookie", async () => {
    const [{ id, approval }, linked] = await Promise.all([park(), park()]);
    const page = await signInAs("ana");
    const send = await sessionOf(page);
    // Not opened by `openTab`, which would take the referrer for one that the console sent.
    const postForm = async (action) => {
      const tab = await page.context().newPage();
      await tab.goto(neighbour.origin);
      await tab.setContent(
        `<form method="post" action="${action}"><button name="action" value="approve">Go</button>`,
      );
      const [reply] = await Promise.all([tab.waitForResponse(action), press(tab, "Go")]);
      expect(await reply.request().headerValue("cookie")).toContain("tripmate_session");
      return reply.status();
    };
    const resume = `/v1/approvals/${approval.id}/resume`;
    for (const path of [resume, `/v1/runs/${id}/cancel`, "/auth/sign-out"]) {
      expect(await postForm(fleet.url + path), path).toBe(403);
    }
    await postForm(linked.approval.resume_url);
    expect((await fleet.client.getRun(linked.id)).decision).toMatchObject({ via: "link" });

    const { paths } = await (await fetch(`${fleet.url}/openapi.json`)).json();
    const headers = { origin: neighbour.origin };
    for (const [path, methods] of Object.entries(paths)) {
      for (const line of Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`)) {
        expect((await answerOf(send(line, { headers }))).code, line).toBe("cross_site_request");
      }
    }
    expect((await send("POST /mcp", { body: {} })).status).toBe(401);

    const via = fleet.env.TRIPMATE_APPROVAL_URL;
    expect((await send(`POST ${resume}`, { via, headers, body: APPROVE })).status).toBe(403);
    const typed = await answerOf(send(`POST ${resume}`, { body: { ...APPROVE, actor: "Ben" } }));
    expect(typed).toMatchObject({ http: 400, errors: [{ pointer: "#/actor" }] });
    const direct = await answerOf(send(`POST ${resume}`, { via, body: APPROVE }));
    expect(direct.decision.via).toBe("sign_in");
  });

  test("signing out ends the session on the server, its streams and its other tabs", async () => {
    const { id } = await park();
    const page = await signInAs("ana");
    const send = await sessionOf(page);
    const otherTab = await openTab(page.context(), "/");
    await see(otherTab, "ana@example.com");
    const stream = await send(`GET /v1/runs/${id}/events`);

    await press(page, "Sign out");
    await see(page, WORK_ACCOUNT);
    expect(await stream.text()).toContain("approval.requested");
    expect((await send("GET /v1/me")).status).toBe(401);
    await see(otherTab, WORK_ACCOUNT);
  });

  test("under a path, one replica begins a sign-in and another ends it, and the session expires", async () => {
    const publicUrl = `${neighbour.origin}/travel`;
    const proxied = { TRIPMATE_PUBLIC_URL: publicUrl, TRIPMATE_OIDC_SESSION_HOURS: "2" };
    const ports = [await freeApiPorts(), await freeApiPorts()];
    const gateways = await Promise.all(
      ports.map((own) => fleet.serve(["gateway"], { ...own, ...proxied })),
    );
    replicas.push(...ports.map(({ TRIPMATE_PORT }) => `http://127.0.0.1:${TRIPMATE_PORT}`));
    const page = await signInAs("ana", `${publicUrl}/`);
    expect(await sessionCookieOf(page)).toMatchObject({ path: "/travel" });
    const send = await sessionOf(page);
    await page.getByLabel("Your trip").fill("Half a thought");
    await visit(page, "Runs");

    const { redis, prefix } = fleet.store;
    const key = `${prefix}:session:${(await answerOf(send("GET /v1/me"))).id}`;
    expect(Math.round((await redis.ttl(key)) / 3600)).toBe(2);
    await redis.pexpire(key, 1);
    await see(page, "Your session has ended");
    expect((await send("GET /v1/me")).status).toBe(401);
    await press(page, WORK_ACCOUNT);
    await visit(page, "New trip");
    expect(await page.getByLabel("Your trip").inputValue()).toBe("Half a thought");
    await Promise.all(gateways.map((gateway) => gateway.stop()));
  });

  test("a stream ends when its session expires", async () => {
    const { id } = await park();
    const me = await answerOf((await sessionOf(await signInAs("ana")))("GET /v1/me"));
    const { tenant, role, name, person } = me;
    const secret = await createSessionStore(fleet.store).start(
      { tenant, role, name, person },
      3000,
    );
    const headers = { cookie: `tripmate_session=${secret}` };
    const stream = await fetch(`${fleet.url}/v1/runs/${id}/events`, { headers });
    expect(await stream.text()).toContain("approval.requested");
  });

  test("a trip is its submitter's own, whoever they name as its requester", async () => {
    const admin = await fleet.clientFor({ tenant: "ruled" });
    await admin.call("setPolicy", { body: { currency: "EUR" } });
    const send = await sessionOf(await signInAs("sam"));
    const email = "sam@example.com";
    const cases = [
      [undefined, { id: email, name: "Sam", email, manager: "mia@example.com" }],
      [{ id: "somebody else" }, { id: "somebody else" }],
    ];
    for (const [requester, recorded] of cases) {
      const { id } = await answerOf(send("POST /v1/runs", { body: { query: TRIP, requester } }));
      const run = await admin.wait(id);
      expect(run.requester).toEqual(recorded);
      const deciding = send(`POST /v1/approvals/${run.approval.id}/resume`, { body: APPROVE });
      expect(await answerOf(deciding)).toMatchObject({ http: 403, code: "own_request" });
      expect(run.approval.resume_url).toContain("token=");
      for (const path of [`runs/${id}`, "approvals", `approvals/${run.approval.id}`]) {
        const seen = await (await send(`GET /v1/${path}`)).text();
        expect([seen.includes(id), seen.includes("token=")], path).toEqual([true, false]);
      }
    }
  });

  describe("a tenant that requires sign-in", () => {
    let admin, cli;
    beforeAll(async () => {
      admin = await fleet.clientFor({ tenant: "strict" });
      const key = await fleet.createKey({ tenant: "strict" });
      cli = (...args) => fleet.cli(args, { env: { TRIPMATE_API_KEY: key } });
    });
    const required = { status: 403, code: "sign_in_required" };

    async function parkForMia() {
      await admin.call("setSignIn", { body: { required: true } });
      const { approval } = await parkWith(admin, { approval: { approvers: "mia@example.com" } });
      return { id: approval.id, link: (await read(admin, approval.id)).personal_links[0] };
    }

    test("is one that people can sign in to, set in the console or the command line", async () => {
      const page = await signInAs("ida", "/#/policy");
      await press(page, "Require sign-in to decide");
      await see(page, "Only people who are signed in can decide.");
      await inspect(page, "sign-in-rule");
      expect((await cli("sign-in", "show")).stdout).toContain("only when signed in");
      await cli("sign-in", "optional");
      expect(await admin.call("getSignIn")).toEqual({ required: false, available: true });

      const unmapped = await fleet.clientFor({ tenant: "unmapped" });
      await expect(unmapped.call("setSignIn", { body: { required: true } })).rejects.toMatchObject({
        code: "sign_in_unavailable",
      });
    });

    test("lets neither a key, a link nor a timeout approve", async () => {
      const { id, link } = await parkForMia();
      await expect(admin.decide(id, APPROVE)).rejects.toMatchObject(required);
      expect((await postTo(link.resume_url, APPROVE)).body).toMatchObject(required);

      const approval = { timeout_seconds: 1, on_timeout: "approve" };
      const run = await admin.submit({ query: TRIP, approval });
      expect((await eventsOf(admin, run.id)).at(-1).type).toBe("run.expired");
      expect((await admin.getRun(run.id)).approval.failed_checks).toEqual([]);
    });

    test("has a link's holder sign in, come back to the draft and decide as themselves", async () => {
      const { id, link } = await parkForMia();
      const page = await open(link.review_url);
      await see(page, "Your organisation requires sign-in to decide.");
      expect(await buttons(page)).toEqual([]);
      await inspect(page, "sign-in-required");
      await press(page, "Sign in to decide");
      await giveAccount(page, "mia");
      await approveOn(page);
      expect(page.url()).toBe(link.review_url);
      await inspect(page, "review-signed-in");
      expect((await read(admin, id)).decision.identity.subject).toBe("mia");
      for (const place of [provider.seen.join(), fleet.logs.text()]) {
        expect(place).not.toContain(tokenOf(link.resume_url));
      }
    });

    test.each([
      ["lee", "is not named", "forbidden"],
      ["impostor", "has the address unverified, and as a display name", "forbidden"],
      ["ana", "is of another tenant", "sign_in_required"],
    ])("refuses the link from %s, who %s", async (name, _, code) => {
      const { link } = await parkForMia();
      const send = await sessionOf(await signInAs(name));
      const line = `POST ${link.resume_url.replace(fleet.url, "")}`;
      expect(await answerOf(send(line, { body: APPROVE }))).toMatchObject({ http: 403, code });
    });
  });

  test("where sign-in is optional, a shared link offers it and then asks for no name", async () => {
    const { approval } = await park();
    const page = await open(approval.review_url);
    await press(page, "Sign in");
    await giveAccount(page, "ana");
    await see(page, "ana@example.com");
    await approveOn(page);
    await press(page, "Sign out");
    await page.getByRole("button", { name: "Sign in" }).waitFor();
    expect(await sessionCookieOf(page)).toBeUndefined();
  });
});
