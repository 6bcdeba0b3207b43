import { gzipSync } from "node:zlib";
import { startSupplier } from "@tripmate/testing/supplier";
import { formatMoney } from "@tripmate/travel/money";
import { afterAll, expect, test } from "vitest";
import { inspect, press, see, useConsole } from "./console.fixture.ts";
import { MARKUP_INN, PORTO_INVENTORY } from "./inventory.fixture.ts";

const supplier = await startSupplier(PORTO_INVENTORY);
afterAll(() => supplier.close());
const { fleet, open, signIn, park } = await useConsole({ env: supplier.env });
const JAPAN = "Plan a 7-day Japan trip from Delhi for two in April under 1.5 lakhs";
const LISBON = "3 days in Lisbon in May";
const card = (page, name) => page.getByRole("region", { name, exact: true });
const offered = (page) => card(page, "Your decision").getByRole("button").allInnerTexts();

test("a link shows the whole draft on a phone, with the decision in reach", async () => {
  const { approval, plan, supervisor_reasoning } = await park({ query: JAPAN });
  const page = await open(approval.review_url);
  await page.getByRole("heading", { name: plan.title }).waitFor();
  await page.locator(".map-land path").first().waitFor({ state: "attached" });

  const text = await page.getByRole("main").innerText();
  const failed = plan.checks.find(({ passed }) => !passed);
  const inOrder = [failed.detail, plan.assumptions[0], JAPAN, supervisor_reasoning, "Days\n"];
  const positions = inOrder.map((part) => text.indexOf(part));
  expect(positions).not.toContain(-1);
  expect(positions).toEqual(positions.toSorted((a, b) => a - b));
  expect(await card(page, "Days").getByRole("heading", { level: 3 }).count()).toBe(7);
  const budget = await card(page, "Budget").textContent();
  expect(budget).toContain(`Limit ${formatMoney(150_000, "INR")}`);
  expect(budget).toContain(formatMoney(plan.budget.total, "INR"));
  expect(await card(page, "Weather").innerText()).toContain(plan.weather[0].source.name);
  const bar = await card(page, "Your decision").boundingBox();
  expect(bar.y + bar.height).toBeLessThanOrEqual(page.viewportSize().height + 1);

  await press(page, "Detailed");
  const sight = plan.days.flatMap((day) => day.activities).find(({ kind }) => kind === "sight");
  expect(await card(page, "Days").innerText()).toContain(sight.source.name);
  await inspect(page, "review");
});

test("a day is a timeline whose numbers are its map's, and a journey has both its clocks", async () => {
  const { approval, plan } = await park({ query: "9 days in Rome from New York from 10 May 2031" });
  const page = await open(approval.review_url);
  await press(page, "Detailed");
  const days = page.locator(".day");
  expect(await days.first().innerText()).toMatch(/\d\d:\d\d \D+ →\s+\d\d:\d\d \D+ \+1 day/);
  expect(await days.first().locator(".map").count()).toBe(0);

  const { activities } = plan.days[2];
  const times = await days.nth(2).locator(".entry-time").allTextContents();
  expect(times).toEqual(activities.map(({ start, end }) => `${start}–${end}`));
  const pinned = activities.filter(({ at }) => at);
  const numbers = pinned.map((_, at) => String(at + 1));
  expect(numbers.length).toBeGreaterThan(1);
  expect(await days.nth(2).locator(".map-pin text").allTextContents()).toEqual(numbers);
  const entries = days.nth(2).locator(".entry:has(.pinned)");
  expect(await entries.locator(".pinned").allTextContents()).toEqual(numbers);
  expect(await entries.locator(".fact-text").allInnerTexts()).toEqual(
    pinned.map(({ name }) => name),
  );
  expect(await days.nth(2).innerText()).toMatch(/\d+ mins? to get there/);

  await press(page, "Day 8: Rome");
  expect(await page.locator(".day:focus time").getAttribute("datetime")).toBe("2031-05-17");
  expect((await page.locator(".day:focus").boundingBox()).y).toBeLessThan(100);
  expect(page.url()).toBe(approval.review_url);
});

test("a supplier's price has its source, link and alternatives, and its text stays text", async () => {
  const query = "3 days in Porto from London for two from 10 May 2031, 3000 EUR";
  const { approval, plan } = await park({ query });
  const page = await open(approval.review_url);
  await press(page, "Detailed");
  const money = ({ amount, currency }) => formatMoney(Math.abs(amount), currency);
  for (const [name, [chosen]] of [
    ["Getting there", plan.flights],
    ["Stays", plan.stays],
  ]) {
    const row = card(page, name).locator(".rows > li").first();
    expect(await row.innerText()).toContain(money(chosen.cost));
    expect(await row.innerText()).toMatch(/quoted\s+acme, seen \d.* UTC/);
    expect(await row.getByRole("link", { name: "Book" }).getAttribute("href")).toBe(chosen.url);
    const differences = await row.locator(".alternatives .price").allInnerTexts();
    expect(differences).toHaveLength(2);
    expect(differences.map((text) => text.slice(1))).toEqual(
      chosen.alternatives.map(({ difference }) => money(difference)),
    );
  }
  expect(await card(page, "Stays").innerText()).toContain(MARKUP_INN);
  expect(await page.locator("main img, a[href^=javascript]").count()).toBe(0);
  expect(await card(page, "Days").innerText()).toMatch(
    /Dinner: Tasca[^]*Open Mo-Su.*€\d+ a person/,
  );
  const glance = await page.locator(".glance").innerText();
  expect(glance).toContain(`${plan.co2e_kg} kg`);
  expect(glance).toContain(plan.budget.left_out.join(", "));
  await inspect(page, "supplied");
});

test("the page and both views of its map load under 200 KB gzipped", async () => {
  const { approval } = await park({ query: "12 days in Oslo and Stockholm from Sydney, 9000 EUR" });
  const page = await open("/healthz");
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body()));
  await page.goto(approval.review_url);
  await page.locator(".map-land path").first().waitFor({ state: "attached" });
  const coarse = page.waitForResponse(/110m/);
  await press(page, "Whole journey");
  await coarse;
  await page.locator(".map-land path").first().waitFor({ state: "attached" });
  await page.evaluate("document.fonts.ready");

  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.info(`The review page loaded ${bodies.length} files, ${bytes} bytes gzipped.`);
  expect(bytes).toBeLessThan(200_000);
});

test("a personal link names its holder, offers only what is allowed, and amends", async () => {
  const approval = { approvers: ["Travel desk"], allowed_actions: ["amend", "reject"] };
  const run = await park({ query: LISBON, approval });
  const { personal_links } = await fleet.client.call("getApproval", {
    params: { id: run.approval.id },
  });
  const page = await open(personal_links[0].review_url);
  await press(page, "Amend");
  expect(await offered(page)).toEqual(["Edit", "Reject", "Amend"]);
  await see(page, "Recorded as Travel desk.");
  await page.getByLabel("What should change?").fill("Make it 2 days");
  await press(page, "Amend and deliver");
  await see(page, "The amended plan has been delivered.");
  expect((await fleet.client.getRun(run.id)).plan.days).toHaveLength(2);
});

test("a breach goes through its stages with a reason at each, and an admin reassigns one", async () => {
  const holder = { tenant: "staged", role: "admin", name: "Desk" };
  const admin = await fleet.clientFor(holder);
  const stages = [
    { name: "manager", approvers: "manager" },
    { name: "finance", approvers: ["Finn"] },
  ];
  await admin.call("setPolicy", { body: { currency: "EUR", blocked_countries: ["PT"], stages } });
  const requester = { id: "e42", name: "Ana", manager: "Mia" };
  const { id } = await admin.submit({ query: "2 days in Porto from Madrid", requester });
  const params = { id: (await admin.wait(id)).approval.id };
  const page = await open(
    (await admin.call("getApproval", { params })).personal_links[0].review_url,
  );
  await see(page, "manager decides now");
  await inspect(page, "stages");
  await press(page, "Approve");
  await see(page, "goes on to the “finance” stage");
  await page.getByLabel("Why do you approve it?").fill("The client is there");
  await press(page, "Approve the plan");
  await see(page, "This stage has approved the plan");

  const second = (await admin.getRun(id)).approval.id;
  const [finn] = (await admin.call("getApproval", { params: { id: second } })).personal_links;
  const desk = await signIn(await fleet.createKey(holder));
  await desk.getByRole("navigation").waitFor();
  await desk.goto(`${fleet.url}/#/approvals/${second}`);
  await see(desk, "The client is there");
  await press(desk, "Reassign");
  await desk.getByLabel("Approvers, one on each line").fill("Fay\n");
  await desk.getByRole("dialog").getByRole("button", { name: "Reassign" }).click();
  await see(desk, "Copy link for Fay");
  await page.goto(finn.review_url);
  await see(page, "Somebody else decides this trip now");
  await see(desk, "Reassigned to Fay by Desk");
});

test("expired, deleted and broken links say so", async () => {
  const run = await park({ query: LISBON, approval: { timeout_seconds: 1 } });
  for await (const { type } of fleet.client.stream(run.id)) if (type === "run.expired") break;
  const link = run.approval.review_url;
  const page = await open(`${link}).`);
  await see(page, "This approval has expired");
  expect(await offered(page)).toEqual([]);

  await page.goto(link.slice(0, -5));
  await see(page, "This link is not valid");
  await inspect(page, "invalid");
  await fleet.client.delete(run.id);
  await page.goto(link);
  await see(page, "This trip no longer exists");
});

test("a page whose request fails says so, and recovers", async () => {
  const { approval, plan } = await park({ query: LISBON });
  const page = await open("/healthz");
  await page.route("**/v1/**", (route) => route.fulfill({ status: 500 }));
  await page.goto(approval.review_url);
  await see(page, "The server answered 500");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).or(card(page, "Days")).first().click();
  await page.getByRole("heading", { name: plan.title }).waitFor();
});

test("markup in a request or a comment stays text", async () => {
  const markup = '<img src="/planted" onerror="document.title=1"> <b>bold</b>';
  const { approval } = await park({ query: `${LISBON} ${markup}` });
  await fleet.client.decide(approval.id, { action: "approve", feedback: markup, actor: markup });
  const page = await open(approval.review_url);
  await see(page, "This plan was approved");
  expect(await card(page, "Request").innerText()).toContain(markup);
  expect(await card(page, "History").innerText()).toContain(markup);
  expect(await page.locator("main img, main b").count()).toBe(0);
});

test("on paper the controls go, and what a phone folds away is there", async () => {
  const { approval, plan } = await park({ query: JAPAN });
  const page = await open(approval.review_url);
  await card(page, "Days").waitFor();
  const { note } = plan.days.flatMap((day) => day.activities).findLast((one) => one.note);
  expect(await card(page, "Days").innerText()).not.toContain(note);
  await page.emulateMedia({ media: "print" });
  expect(await card(page, "Days").innerText()).toContain(note);
  expect(await page.getByRole("button").count()).toBe(0);
});

test("pages are served under a strict policy, and files compressed and cached", async () => {
  const page = await fetch(`${fleet.url}/review/apr_1`);
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; (?!.*unsafe)/);
  expect(page.headers.get("referrer-policy")).toBe("no-referrer");
  expect(page.headers.get("cache-control")).toBe("no-store");

  const [, path] = /rel="stylesheet".* href="(.+?)"/.exec(await page.text());
  const file = await fetch(new URL(path, page.url), { headers: { "accept-encoding": "gzip" } });
  expect(file.headers.get("content-encoding")).toBe("gzip");
  expect(file.headers.get("cache-control")).toContain("immutable");

  for (const unknown of ["/v1/nothing", "/static/nothing.js"]) {
    const reply = await fetch(fleet.url + unknown);
    expect([reply.status, (await reply.json()).code]).toEqual([404, "not_found"]);
  }
});
