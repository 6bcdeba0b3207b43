import { formatMoney } from "@tripmate/travel/money";
import { describe, expect, test } from "vitest";
import { inspect, press, see, useConsole } from "./console.fixture.ts";
import { postsOf } from "./mishaps.fixture.ts";

const { fleet, open, signIn, park } = await useConsole();
const JAPAN = "Plan a 7-day Japan trip from Delhi for two under 4 lakhs";
const LISBON = "3 days in Lisbon in May";
const CHANGE = "What should change?";
const bar = (page) => page.getByRole("region", { name: "Your decision" });
const offered = (page) => bar(page).getByRole("button").allInnerTexts();
const totalOf = ({ budget }) => formatMoney(budget.total, budget.currency);
const LOCAL_TIME = /\d{1,2} \w{3,4} \d{4}, \d\d:\d\d/;

async function sendFeedback(page, action, feedback) {
  await press(page, action);
  await page.getByLabel(CHANGE).fill(feedback);
  await press(page, action === "Revise" ? "Send for revision" : "Amend and deliver");
}

/** The sentence that a field is described by. */
async function faultBeside(page, label) {
  const field = page.getByLabel(label).and(page.locator("[aria-invalid=true]"));
  return page.locator(`[id="${await field.getAttribute("aria-describedby")}"]`).innerText();
}

test.each([[[120]], [[300]], [[300, 300, 300]]])(
  "taps %j ms after the one on Approve do not confirm it",
  async (pauses) => {
    const { approval } = await park({ query: `${LISBON}, 50 EUR` });
    const page = await open("/healthz");
    await page.clock.install();
    await page.goto(approval.review_url);
    await bar(page).waitFor();
    await page.clock.pauseAt(Date.now() + 600_000);
    const posts = postsOf(page);
    const box = await bar(page).getByRole("button", { name: "Approve" }).boundingBox();
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    const confirm = await page.getByRole("button", { name: "Approve the plan" }).boundingBox();
    for (const ms of pauses) {
      await page.clock.runFor(ms);
      await page.mouse.click(confirm.x + confirm.width / 2, confirm.y + confirm.height / 2);
    }
    await page.clock.resume();
    await page.getByLabel("Comment").fill("Read it");
    expect(posts).toEqual([]);

    await press(page, "Approve the plan");
    await see(page, "This plan was approved");
    expect(posts).toHaveLength(1);
  },
);

describe("the first screen of a phone", () => {
  test.each([
    [`${JAPAN}, in April`, /^Every check passed/],
    [
      "Two weeks in Rome, Florence, Venice and Milan from Sydney for a family of five, luxury, 900 EUR. Somewhere Gran would like. No Tuesdays please.",
      /^Not as requested in \d ways/,
    ],
  ])("says what, what it costs and what is wrong for %s", async (query, verdict) => {
    const { approval, plan } = await park({ query });
    const page = await open(approval.review_url);
    const { y: foot } = await bar(page).boundingBox();
    for (const part of [plan.title, totalOf(plan), verdict]) {
      const { y, height } = await page.getByText(part).first().boundingBox();
      expect(y + height, String(part)).toBeLessThan(foot);
    }
    await inspect(page, plan.checks.every(({ passed }) => passed) ? "sound" : "faulty");
  });

  test("says beside the total that flights are not in it", async () => {
    const { approval } = await park({ query: "5 days in Tokyo for two, 2000 EUR" });
    const page = await open(approval.review_url);
    const cost = page.locator(".glance dl > div", { hasText: "Estimated cost" });
    expect(await cost.innerText()).toContain("Flights not included");
    expect(await page.getByRole("main").innerText()).not.toMatch(/flights included/i);
  });
});

describe("what came of feedback", () => {
  test("a revision leads the link's holder to the new draft, with its changes marked", async () => {
    const first = await park({ query: "5 days in Auckland from Los Angeles in May, 9000 USD" });
    const page = await open(first.approval.review_url);
    await press(page, "Revise");
    await page.getByLabel(CHANGE).fill("Make it 7 days");
    await page.getByLabel("Your name").fill("Finance");
    await inspect(page, "revise");
    await press(page, "Send for revision");
    await see(page, "Draft 2 for approval");

    const { plan } = await fleet.client.getRun(first.id);
    expect(await page.locator(".glance").innerText()).toContain(totalOf(plan));
    await see(page, `Was ${totalOf(first.plan)}`);
    await see(page, plan.changes[0]);
    const marked = await page.locator(".entry .fact-text:has(.changed)").allInnerTexts();
    const sights = ({ days }) => days.flatMap((day) => day.activities).map(({ name }) => name);
    const added = plan.days[5].activities.find(({ kind }) => kind === "sight").name;
    expect(sights(first.plan)).not.toContain(added);
    expect(marked.join()).toContain(added);
    expect(await page.locator("#day-2 .changed").count()).toBeLessThan(marked.length);
    await inspect(page, "second-draft");

    await page.getByRole("button", { name: "Approve" }).press("Enter");
    await page.getByRole("dialog").waitFor();
    for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await see(page, "The final plan has been delivered.");
    await inspect(page, "approved");

    await page.goto(first.approval.review_url);
    await see(page, "The trip has since been approved and delivered.");
    expect(await offered(page)).toEqual([]);
    await inspect(page, "replaced");
    await page.getByRole("link", { name: "Open the new draft" }).click();
    await see(page, "This plan was approved");
  });

  test("an amendment shows the delivered plan, its cost and its changes", async () => {
    const first = await park({ query: JAPAN });
    const page = await open(first.approval.review_url);
    await sendFeedback(page, "Amend", "Make it 5 days");
    await see(page, "The amended plan has been delivered.");
    const { plan } = await fleet.client.getRun(first.id);
    await page.getByRole("heading", { name: plan.title }).waitFor();
    expect(await page.locator(".glance").innerText()).toMatch(/5 days/);
    expect(await page.locator(".glance").innerText()).toContain(totalOf(plan));
    await see(page, plan.changes[0]);
    await inspect(page, "amended");

    const desk = await signIn();
    await desk.getByRole("navigation").waitFor();
    await desk.goto(`${fleet.url}/#/approvals?status=amended`);
    const row = desk.locator(`a[href$="${first.approval.id}"]`);
    expect(await row.innerText()).toContain(`5 days · ${totalOf(plan)}`);
  });

  test("feedback that changed nothing costs no revision, and advice can be followed", async () => {
    const run = await park({ query: "4 days in Rome", approval: { max_revisions: 1 } });
    const page = await open(run.approval.review_url);
    await sendFeedback(page, "Revise", "Somewhere Gran would like");
    await see(page, "The feedback could not be applied");
    await sendFeedback(page, "Amend", "add Florence");
    await see(page, "use revise with the same feedback");
    await press(page, "Revise");
    await press(page, "Use the last feedback");
    expect(await page.getByLabel(CHANGE).inputValue()).toBe("add Florence");
    await press(page, "Send for revision");
    await see(page, "Draft 4 for approval");
    expect(await offered(page)).not.toContain("Revise");

    await sendFeedback(page, "Amend", "add Venice");
    await see(page, "cannot be revised");
    expect(await page.getByRole("main").innerText()).not.toMatch(/use revise/i);
  });

  test("an amendment over the budget comes back in words, with no check's name", async () => {
    const { approval } = await park({ query: "3 days in Rome from London for two, 1200 EUR" });
    const page = await open(approval.review_url);
    await sendFeedback(page, "Amend", "Make it 20 days");
    await see(page, "The amended plan needs another look");
    expect(await page.getByRole("main").innerText()).not.toMatch(/[a-z]+_[a-z]+/);
  });
});

describe("losing a race", () => {
  test("ends the dialog, and says who won and when", async () => {
    const { approval } = await park({ query: LISBON });
    const page = await open(approval.review_url);
    await press(page, "Approve");
    await fleet.client.decide(approval.id, { action: "reject", actor: "Finance" });
    await press(page, "Approve the plan");
    const told = page.getByRole("alert").filter({ hasText: "Somebody else decided first" });
    expect(await told.innerText()).toMatch(/Rejected by .*Finance/);
    expect(await told.innerText()).toMatch(LOCAL_TIME);
    expect(await page.getByRole("dialog").count()).toBe(0);
    expect(await offered(page)).toEqual([]);
    await inspect(page, "overtaken");
  });

  test("does not look like a win when both approved", async () => {
    const { approval } = await park({ query: LISBON });
    const page = await open(approval.review_url);
    await press(page, "Approve");
    await fleet.client.decide(approval.id, { action: "approve", actor: "Finance" });
    await press(page, "Approve the plan");
    const told = page.getByRole("alert").filter({ hasText: "had already been decided" });
    expect(await told.innerText()).toMatch(/Approved by .*Finance/);
  });

  test.each(["link", "run page"])("keeps a half-typed text on the %s", async (where) => {
    const run = await park({ query: LISBON });
    const page = await (where === "link" ? open(run.approval.review_url) : signIn());
    if (where !== "link") {
      await page.getByRole("navigation").waitFor();
      await page.goto(`${fleet.url}/#/runs/${run.id}`);
    }
    await press(page, "Reject");
    await page.getByLabel("Comment").fill("Too dear, bec");
    await fleet.client.decide(run.approval.id, { action: "revise", feedback: "Make it 4 days" });
    await fleet.client.wait(run.id);
    await page.evaluate("dispatchEvent(new Event('online'))");
    await see(page, "Your text was not sent, and is kept: Too dear, bec");
    await press(page, "Dismiss");
    if (where === "link") await page.getByRole("link", { name: "Open the new draft" }).click();
    await see(page, "Changed since the last draft");
    await press(page, "Reject");
    expect(await page.getByLabel("Comment").inputValue()).toBe("Too dear, bec");
  });
});

test("feedback stays out of an approval, and each fault stands beside its field", async () => {
  const run = await park({ query: LISBON });
  const page = await open(run.approval.review_url);
  const posts = postsOf(page);
  await sendFeedback(page, "Revise", "  ");
  expect(await faultBeside(page, CHANGE)).toBe("Say what should change.");
  await page.getByLabel(CHANGE).fill("🗼".repeat(4001));
  expect(await faultBeside(page, CHANGE)).toBe("That is 4,001 characters, and the limit is 4,000.");
  await page.getByLabel(CHANGE).fill("make it 5 days");
  await page.getByLabel("Your name").fill("a".repeat(201));
  await press(page, "Send for revision");
  expect(await faultBeside(page, "Your name")).toBe(
    "That is 201 characters, and the limit is 200.",
  );
  expect(posts).toEqual([]);
  await inspect(page, "faults");
  await page.getByLabel("Your name").fill("");
  await press(page, "Back");

  await press(page, "Approve");
  expect(await page.getByLabel("Comment").inputValue()).toBe("");
  await press(page, "Approve the plan");
  await see(page, "This plan was approved");
  expect((await fleet.client.getRun(run.id)).decision.feedback).toBeNull();
});

test("the example for work has a cost, and a refused request can be edited and sent again", async () => {
  const page = await signIn();
  await page.goto(`${fleet.url}/#/new`);
  await page.getByLabel("Your trip").fill("Write me a poem about databases");
  await page.goto(`${fleet.url}/#/runs`);
  await page.goBack();
  expect(await page.getByLabel("Your trip").inputValue()).toContain("poem");
  await press(page, "Plan this trip");
  await page.getByRole("link", { name: "Edit and send again" }).click();
  expect(await page.getByLabel("Your trip").inputValue()).toBe("Write me a poem about databases");

  await page.getByRole("button", { name: "For work" }).click();
  await press(page, "Plan this trip");
  expect(await page.locator(".glance").innerText()).toMatch(/Estimated cost\s+\D*\d/);
});
