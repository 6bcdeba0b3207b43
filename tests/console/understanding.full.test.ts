import { expect, test } from "vitest";
import { eventsOf } from "../approvals.fixture.ts";
import { ask, coastOf, PORTLAND } from "../questions.fixture.ts";
import { inspect, press, see, useConsole } from "./console.fixture.ts";

const { fleet, open, park, signIn } = await useConsole();
const GRAN = "Somewhere Gran would like";
const FLORENCE = `4 days in Florence from Dublin for two. My husband uses a wheelchair. ${GRAN}`;

const card = (page, name) => page.getByRole("region", { name, exact: true });
const marked = (page, name) =>
  page
    .locator("mark")
    .filter({ has: page.getByRole("img", { name, exact: true }) })
    .allTextContents();

/** The review page of a real draft, with the request and the plan's fields replaced in transit. */
async function reviewWith(query, fields) {
  const { approval } = await park({ query: "3 days in Rome from London" });
  const page = await open("/healthz");
  await page.route("**/v1/approvals/*", async (route) => {
    const real = await (await route.fetch()).json();
    await route.fulfill({ json: { ...real, query, draft: { ...real.draft, ...fields } } });
  });
  await page.goto(approval.review_url);
  await card(page, "Request").waitFor();
  return page;
}

test("a draft leads with what was not understood, and marks each part of the request", async () => {
  const { id, approval, plan } = await park({ query: FLORENCE });
  const review = await open(approval.review_url);
  const runPage = await signIn();
  await runPage.goto(`${fleet.url}/#/runs/${id}`);

  for (const page of [review, runPage]) {
    expect(await page.locator("blockquote").textContent()).toBe(FLORENCE);
    expect(await page.locator(".plan").innerText()).toMatch(/^Not as requested in 1 way/);
    expect(await page.locator(".plan > .notice").first().innerText()).toMatch(
      RegExp(`^Not as requested\\s+Not understood: ${GRAN}`),
    );
    expect(await marked(page, "Not understood")).toEqual([GRAN]);
    expect((await marked(page, "Not checked")).join()).toContain("wheelchair");
    expect((await marked(page, "Met")).join()).toContain("Florence");
    expect(await page.getByText(/check failed/).count()).toBe(0);
  }

  const { detail } = plan.requirements.find(({ status }) => status === "met");
  expect(await card(review, "Request").innerText()).not.toContain(detail);
  await review.getByText("What came of each marked part").click();
  expect(await card(review, "Request").innerText()).toContain(detail);
  await inspect(review, "understood");
});

test("every status and source is shown, and the request stays the text that it was", async () => {
  const query =
    "Hi 👋 last year we did Spain.\n\n3 nights in Rome, business class.\n" +
    "  - my husband uses a wheelchair\n  - <img src=x onerror=alert(1)> for Gran";
  const requirements = [
    ["set_aside", "last year we did Spain", "That is an earlier trip."],
    ["met", "3 nights in Rome, business class", "Rome has days 1 to 4."],
    ["unmet", "business class", "It would put the plan £2,900 over the budget."],
    ["unchecked", "uses a wheelchair", "No source says which sights have step-free access."],
    ["unread", "<img src=x onerror=alert(1)> for Gran", "Nothing was read from these words."],
    ["met", "two of us", "The plan is for 2 travellers.", "request"],
    ["met", "pace: relaxed", "No day has over 4 hours of sights.", "trip"],
    ["met", "Rome, Italy", "The plan goes there.", "answer"],
    ["unmet", "add Naples", "There are too few nights for another stop.", "feedback"],
  ].map(([status, quote, detail, source]) => {
    const offset = source ? null : query.indexOf(quote);
    return { kind: "other", status, quote, detail, source: source ?? "request", offset };
  });
  const checks = [
    { name: "request_met", passed: false, detail: "Three things fell short." },
    { name: "within_budget", passed: false, detail: "It is £90 over the budget." },
  ];
  const page = await reviewWith(query, { requirements, checks });

  expect(await page.locator("blockquote").innerText()).toBe(query);
  expect(await marked(page, "Not met")).toEqual(["business class"]);
  expect(await marked(page, "Met")).toEqual(["3 nights in Rome, "]);
  const legend = page.getByRole("list", { name: "What the marks mean" }).getByRole("listitem");
  const names = ["Not met", "Not understood", "Not checked", "Met", "Set aside"];
  expect(await legend.allInnerTexts()).toEqual(names);
  expect(await card(page, "Request").innerText()).toMatch(
    /the request\s+Met: two of us[^]*trip details\s+Met: pace[^]*answers\s+Met: Rome[^]*feedback\s+Not met: add Naples/,
  );
  const text = await page.getByRole("main").innerText();
  expect(text).toMatch(/business class[^]*add Naples[^]*for Gran[^]*1 other check failed/);
  expect(text).not.toContain(checks[0].detail);
  await inspect(page, "every-status");
});

test("a draft from before requirements has no marks", async () => {
  const page = await reviewWith(FLORENCE, { requirements: undefined });
  expect(await page.locator("blockquote").innerText()).toBe(FLORENCE);
  expect(await page.locator("mark, .mark-legend, .outcome").count()).toBe(0);
});

test("a draft from before times has the parts of its days, and no maps of them", async () => {
  const forum = { name: "Forum", kind: "sight", note: null, url: null, source: null, hours: 2 };
  const days = [{ day: 1, date: null, place: "Rome", activities: [{ ...forum, time: "morning" }] }];
  const page = await reviewWith(FLORENCE, { days });
  expect(await card(page, "Days").innerText()).toMatch(/Morning\s+Forum\s*≈ 2 hours\s*unverified/);
  expect(await card(page, "Days").locator(".map").count()).toBe(0);
});

test("a new trip may ask, and is answered in words or by a button", async () => {
  const page = await signIn();
  await page.getByLabel("Your trip").fill(PORTLAND);
  await press(page, "Plan this trip");
  const field = page.getByLabel("Or answer in your own words");
  await field.fill("not sure");
  const id = page.url().split("/").at(-1);
  const { question } = await fleet.client.getRun(id);
  expect(await card(page, "Before planning").innerText()).toContain(question.text);
  await inspect(page, "question");

  await field.press("Enter");
  // The second question comes with an empty field.
  await field.and(page.locator('[value=""]')).waitFor();
  await press(page, "Portland, Maine");
  await see(page, "Awaiting approval");
  expect(await card(page, "Before planning").count()).toBe(0);
  expect(coastOf(await fleet.client.getRun(id))).toBe("east");
});

test("an approver sees a question but cannot answer it, and an expired one says so", async () => {
  const page = await signIn(await fleet.createKey({ role: "approver" }));
  await page.goto(`${fleet.url}/#/runs/${(await ask(fleet.client)).id}`);
  await see(page, "Whoever asked for the trip can answer");
  expect(await card(page, "Before planning").getByRole("button").count()).toBe(0);

  const approval = { timeout_seconds: 1 };
  const { id } = await fleet.client.submit({ query: PORTLAND, clarify: true, approval });
  await eventsOf(fleet.client, id);
  await page.goto(`${fleet.url}/#/runs/${id}`);
  await see(page, "Nobody answered its question in time");
});
