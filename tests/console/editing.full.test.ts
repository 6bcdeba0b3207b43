import { startSupplier } from "@tripmate/testing/supplier";
import { formatMoney } from "@tripmate/travel/money";
import { afterAll, expect, test } from "vitest";
import { italianInventory } from "../approvals/edits.fixture.ts";
import { sightNames } from "../understanding/plans.fixture.ts";
import { inspect, press, see, useConsole } from "./console.fixture.ts";

const supplier = await startSupplier(italianInventory().searches);
afterAll(() => supplier.close());
const { fleet, open, signIn, park } = await useConsole({ env: supplier.env });

const ITALY = "3 nights in Rome and 2 nights in Florence from Paris for two, from 5 May 2031";
const PREVIEWS = "**/preview*";
const euros = (amount) => formatMoney(amount, "EUR");
const tally = (page) => page.getByRole("region", { name: "What your edits come to" });
const standing = (page) => tally(page).getByRole("status");
const take = (page, name) => page.getByRole("radio", { name }).first().check();
const setNights = (page, place, count) => page.getByLabel(`Nights in ${place}`).selectOption(count);
const settled = (page) => standing(page).getByText("the draft").waitFor();
const editsListed = (page) => tally(page).locator(".edit-made > span").allTextContents();

async function edit(request) {
  const run = await park(request);
  const page = await open(run.approval.review_url);
  await press(page, "Edit");
  await see(page, "As drafted");
  return { run, page };
}

async function move(page, name, day) {
  await press(page, `Move ${name}`);
  await page.getByRole("form", { name }).getByLabel("To").selectOption(`${day}`);
  await press(page, "Move it");
}

test("a link's holder edits on a phone, sees the total, and gets the plan that was shown", async () => {
  const run = await park({ query: ITALY });
  const page = await open(run.approval.review_url);
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await press(page, "Edit");
  await see(page, "As drafted");
  expect(fetched.join()).toMatch(/editor-[\w-]+\.js/);

  await take(page, "Rome Palace");
  const { difference } = run.plan.stays[0].alternatives.find(({ name }) => name === "Rome Palace");
  await standing(page)
    .getByText(`${euros(difference.amount)} more than the draft`)
    .waitFor();
  await take(page, "The 09:30 train");
  await setNights(page, "Florence", "3");
  await press(page, "Remove Colosseum");
  await settled(page);
  await page.getByLabel("Nights in Rome").scrollIntoViewIfNeeded();
  await inspect(page, "editor");

  await move(page, "Trastevere", 2);
  await see(page, "Moved to day 2");
  await settled(page);
  await press(page, "Move Duomo");
  await inspect(page, "editor-moving");
  const box = await standing(page).boundingBox();
  expect(box.y + box.height).toBeLessThan(page.viewportSize().height);
  const heights = await page
    .locator(".editor :is(button, select, label:has([type=radio])):visible")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().height));
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
  await press(page, "5 edits");
  await inspect(page, "editor-edits");

  const shown = await standing(page).locator("strong").innerText();
  await press(page, "Continue");
  await see(page, "The edited plan is delivered with no further review");
  await inspect(page, "editor-confirmation");
  expect((await fleet.client.getRun(run.id)).approval.status).toBe("pending");
  await press(page, "Approve with edits");
  await see(page, /by hand: Stay in Rome: Rome Palace; Take The 09:30 train/);
  const { status, plan } = await fleet.client.wait(run.id);
  expect([status, euros(plan.budget.total), plan.days.length]).toEqual(["completed", shown, 7]);
  expect(sightNames(plan)).not.toContain("Colosseum");
  expect(sightNames({ days: [plan.days[1]] })).toContain("Trastevere");
});

test("edits can be undone, follow other nights, and outlast a reload", async () => {
  const { page } = await edit({ query: ITALY });
  await move(page, "Uffizi Gallery", 5);
  await setNights(page, "Rome", "4");
  const both = ["Move Uffizi Gallery to day 6 ", "4 nights in Rome "];
  await settled(page);
  expect(await editsListed(page)).toEqual(both);
  await page.reload();
  await settled(page);
  expect(await editsListed(page)).toEqual(both);

  await press(page, "Close");
  await press(page, "Approve");
  await see(page, "This leaves out your 2 edits.");
  await press(page, "Back");
  await press(page, "Edit");
  await press(page, "2 edits");
  await press(page, "Undo: 4 nights in Rome");
  await press(page, "Undo: Move Uffizi Gallery to day 5");
  await see(page, "As drafted");
});

test("a slow preview is never shown for later edits, and a failed one loses nothing", async () => {
  const { run, page } = await edit({ query: ITALY });
  const held = [];
  await page.route(PREVIEWS, (route) => held.push(route));
  await take(page, "Rome Palace");
  await expect.poll(() => held.length).toBe(1);
  await take(page, "Rome House");
  await held[0].continue();
  await expect.poll(() => held.length, { timeout: 60_000 }).toBe(2);
  expect(await standing(page).innerText()).toContain("Working out the new total");
  expect(await page.getByRole("button", { name: "Continue" }).isDisabled()).toBe(true);

  await held[1].abort("connectionreset");
  await see(page, "TripMate cannot be reached");
  await page.unroute(PREVIEWS);
  await Promise.all(held.slice(2).map((route) => route.continue().catch(() => undefined)));
  const { difference } = run.plan.stays[0].alternatives.find(({ name }) => name === "Rome House");
  await standing(page)
    .getByText(`${euros(difference.amount)} more than the draft`)
    .waitFor();
});

test("the keyboard alone edits on the run page, where a move that cannot work says why", async () => {
  const run = await park({ query: "5 days in Paris from London from 5 May 2031" });
  const page = await signIn();
  await page.goto(`${fleet.url}/#/runs/${run.id}`);
  await page.getByRole("button", { name: "Edit", exact: true }).press("Enter");
  await page.getByRole("button", { name: "Move Louvre", exact: true }).press("Enter");
  const focused = () => page.locator(":focus").getAttribute("aria-label");
  for (const key of ["Tab", "Tab", "Home", "ArrowDown", "Tab", "Tab", "Enter"]) {
    await page.keyboard.press(key);
  }
  await see(page, "Usually closed on Tuesdays, so not on day 2");
  expect(await standing(page).innerText()).toContain("Not as requested");
  expect(await focused()).toBe("Undo the edit of Louvre");
  await inspect(page, "editor-fault");
  await page.keyboard.press("Escape");
  expect(await page.locator(":focus").innerText()).toBe("Edit");
});

test("edits that go over the budget become a new draft, which the page then opens", async () => {
  const { plan } = await park({ query: ITALY });
  const { page } = await edit({ query: `${ITALY}, under ${plan.budget.total + 10} EUR` });
  await take(page, "Rome Palace");
  await settled(page);
  await press(page, "Continue");
  await see(page, "Nothing is delivered yet");
  await press(page, "Make the new draft");
  await see(page, "Draft 2 for approval");
  await press(page, "Edit");
  await see(page, "As drafted");
  expect(await page.getByRole("radio", { name: "Rome Palace" }).isChecked()).toBe(true);
});

test("without amend the edits go for revision, and with neither there is no editor", async () => {
  const approval = { allowed_actions: ["approve", "revise"] };
  const { page } = await edit({ query: ITALY, approval });
  await press(page, "Remove Colosseum");
  await press(page, "Continue");
  await press(page, "Send for revision");
  await see(page, "Draft 2 for approval");
  await see(page, "By hand: Remove Colosseum.");

  const fixed = await park({ query: ITALY, approval: { allowed_actions: ["approve"] } });
  await page.goto(fixed.approval.review_url);
  await page.getByRole("button", { name: "Approve" }).waitFor();
  expect(await page.getByRole("button", { name: "Edit", exact: true }).count()).toBe(0);
});

test("the editor closes when somebody else decides first", async () => {
  const { run, page } = await edit({ query: ITALY });
  await fleet.client.decide(run.approval.id, { action: "reject", actor: "Ben" });
  await press(page, "Remove Colosseum");
  await see(page, "Somebody else decided first");
  expect(await page.getByRole("dialog").count()).toBe(0);
  expect(await page.locator(".overtaken").innerText()).toMatch(/not sent:\s+Remove Colosseum/);
  await inspect(page, "editor-overtaken");
});

test("a total says that it has no flights, and edits overtaken at the last step are listed", async () => {
  const { run, page } = await edit({ query: "5 days in Tokyo for two, 2000 EUR" });
  await setNights(page, "Tokyo", "3");
  await settled(page);
  expect(await standing(page).innerText()).toContain("Flights not included");
  await inspect(page, "editor-no-flights");
  await press(page, "Continue");
  const dialog = page.getByRole("dialog", { name: "Approve with these edits?" });
  expect(await dialog.innerText()).toContain("Flights not included");

  await fleet.client.decide(run.approval.id, { action: "reject", actor: "Ben" });
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await see(page, "Somebody else decided first");
  expect(await page.locator(".overtaken").innerText()).toMatch(/not sent:\s+3 nights in Tokyo/);
});
