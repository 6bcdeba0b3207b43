import { readFile } from "node:fs/promises";
import { TripMateClient } from "@tripmate/client";
import { startModel } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import { prepareWorkbench } from "@tripmate/testing/workbench";
import { formatMoney } from "@tripmate/travel/money";
import { afterAll, expect, test } from "vitest";
import { calling } from "../assistant/chat.fixture.ts";
import { ask, inspect, press, see, useConsole, visit } from "./console.fixture.ts";

const model = await startModel({ handler: tripModel });
afterAll(() => model.close());
const { fleet, open, park, signIn } = await useConsole({
  env: { ...model.env, ...(await prepareWorkbench()) },
});

const stage = (page, name) => page.locator(".pipeline li", { hasText: name });
const sections = (page) => page.getByRole("navigation").getByRole("link").allInnerTexts();

/** Scripts the model's next reply, and holds it back until the result is called. */
function holdNextReply(reply = tripModel) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  model.script((request) => released.then(() => reply(request)));
  return release;
}

test("a key signs in however it is pasted, and sees only what its role may do", async () => {
  const page = await open("/#key=tm_unknown");
  await see(page, "That key is unknown");
  await inspect(page, "sign-in");
  const key = await fleet.createKey({ role: "approver", tenant: "empty" });
  await page.getByLabel("API key").fill(` 'Authorization: Bearer ${key}' `);
  await press(page, "Sign in");
  await see(page, "Nothing is waiting");
  expect(await sections(page)).toEqual(["Approvals", "Runs"]);
  await inspect(page, "empty");
  await page.goto(`${fleet.url}/#/queues`);
  await see(page, "This page is not here");

  await press(page, "Sign out");
  await page.reload();
  await page.getByLabel("API key").waitFor();
});

test("submit, watch, revise, approve, copy and download", async () => {
  const page = await signIn();
  await page.getByRole("button", { name: "A week away" }).click();
  expect(page.url()).toBe(`${fleet.url}/`);
  await inspect(page, "new-trip");
  await page.getByLabel("Your trip").fill("Plan 4 days in Rome from Berlin");
  const release = holdNextReply();
  await press(page, "Plan this trip");
  await stage(page, "Supervisor").getByText("Working").waitFor();
  await inspect(page, "running");
  release();

  await stage(page, "Approval").getByText("Waiting").waitFor();
  const id = page.url().split("/").at(-1);
  const { steps } = await fleet.client.getRun(id);
  const { input_tokens, output_tokens } = steps[0].usage;
  const tokens = `${(input_tokens + output_tokens).toLocaleString("en")} tokens`;
  expect(await stage(page, "Supervisor").innerText()).toMatch(new RegExp(`\\d m?s\\s+${tokens}`));
  expect(await stage(page, "Weather").innerText()).toContain("Skipped");

  await press(page, "Revise");
  await page.getByLabel("What should change?").fill("Make it 3 days");
  await press(page, "Send for revision");
  await see(page, "Changed since the last draft");
  await inspect(page, "run");
  await press(page, "Approve");
  await press(page, "Approve the plan");

  await press(page, "Copy");
  await see(page, "Copied");
  const { final_response } = await fleet.client.getRun(id);
  expect(await page.evaluate("navigator.clipboard.readText()")).toBe(final_response);
  await inspect(page, "final");
  await press(page, "Calendar");
  await press(page, "Download");
  await see(page, "Choose a day of the calendar");
  await page.getByLabel("First day").fill("0031-05-04");
  await press(page, "Download");
  await page.locator(".field-error", { hasText: /^That must be/ }).waitFor();
  await press(page, "Back");
  expect(await page.getByRole("alert").count()).toBe(0);
  await press(page, "Calendar");
  await page.getByLabel("First day").fill("2031-05-04");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  expect(download.suggestedFilename()).toMatch(/Rome.*\.ics$/);
  expect(await readFile(await download.path(), "utf8")).toContain("DTSTART;VALUE=DATE:20310506");
});

test("a refusal gives its reason, and the lists lead to runs and drafts", async () => {
  const { plan } = await park({ query: "5 days in Lisbon from London for two, 300 EUR" });
  const page = await signIn();
  await page.getByLabel("Your trip").fill("Write a Python script that sorts a list");
  await press(page, "Plan this trip");
  await see(page, "This request was refused");
  await see(page, (await fleet.client.getRun(page.url().split("/").at(-1))).guardrail.reason);
  await inspect(page, "refused");

  await visit(page, "Runs");
  await page.getByRole("link", { name: plan.title }).waitFor();
  await inspect(page, "runs");
  await page.getByLabel("Status").selectOption("blocked");
  await page.getByRole("link", { name: plan.title }).waitFor({ state: "detached" });
  await page.getByRole("link", { name: "Python script" }).waitFor();

  await visit(page, "Approvals");
  await see(page, "2 checks failed");
  await inspect(page, "inbox");
  await page.getByRole("link", { name: plan.title }).click();
  await press(page, "Reject");
  await press(page, "Reject the trip");
  await see(page, "This trip was rejected");
});

test("an operator pauses a queue, retries its failures and resumes it", async () => {
  model.script({ status: 401 });
  const { id } = await fleet.client.submit({ query: "2 days in Paris" });
  expect((await fleet.client.wait(id)).status).toBe("failed");
  const page = await signIn(await fleet.createKey({ role: "operator" }));
  await visit(page, "Queues");
  await press(page, "Pause supervisor");
  await see(page, "Paused");
  await see(page, id);
  await inspect(page, "queues");

  await press(page, "Retry 1 run");
  await page.locator(".queue", { hasText: /supervisor.*Waiting1.*Failed0/ }).waitFor();
  await press(page, "Resume supervisor");
  expect((await fleet.client.wait(id)).status).toBe("awaiting_approval");
});

test("a chat charts an attachment, streams as it goes, and can be reopened", async () => {
  const code = [
    "import pandas as pd",
    "pd.read_csv('spend.csv').plot.bar(x='city', y='euros', rot=0, figsize=(6, 3))",
  ].join("\n");
  model.script({ content: "I will **chart** it.", ...calling("data_visualization", { code }) });
  const table = "| City | Euros |\n| --- | ---: |\n| Rome | 410 |\n| Oslo | 780 |";
  const release = holdNextReply(() => ({ content: `## Spending\n\nOslo cost most.\n\n${table}` }));
  const page = await signIn();
  await visit(page, "Assistant");
  await see(page, "How can I help?");
  await inspect(page, "chat-new");
  const buffer = Buffer.from("city,euros\nRome,410\nOslo,780\n");
  await page.locator("[type=file]").setInputFiles({ name: "spend.csv", mimeType: "", buffer });
  await ask(page, "Chart my spending");

  await page.locator(".markdown strong", { hasText: "chart" }).waitFor();
  await page.locator(".tool.completed", { hasText: "data_visualization" }).waitFor();
  await see(page, "Working");
  release();
  await page.getByRole("cell", { name: "780" }).waitFor();
  const chart = page.locator(".markdown img");
  const width = await chart.evaluate((image) => image.decode().then(() => image.naturalWidth));
  expect(width).toBeGreaterThan(200);
  await inspect(page, "chat");

  await page.getByRole("link", { name: "New thread" }).click();
  await press(page, "Earlier threads");
  await page.getByRole("link", { name: "Chart my spending" }).click();
  await chart.waitFor();
});

test("a model's HTML, script links and other images stay text", async () => {
  const content = [
    "<script>document.title = 'ran'</script>",
    "[script link](javascript:document.title='ran') and [web link](https://example.com/)",
    `![leak](${fleet.url}/healthz?secret=1) <img src="/healthz">`,
  ].join("\n\n");
  model.script({ content });
  const page = await signIn();
  await visit(page, "Assistant");
  await ask(page, "<i>Hello</i>");
  await see(page, '<img src="/healthz">');
  await see(page, "<script>document.title = 'ran'</script>");
  expect(await page.locator(".said").innerText()).toBe("<i>Hello</i>");
  expect(await page.locator(".turns :is(img, script, i)").count()).toBe(0);
  expect(await page.locator(".markdown a").allInnerTexts()).toEqual(["web link", "[leak]"]);
});

test("lists are searched and exported, Back keeps the place, and the report adds up", async () => {
  const key = await fleet.createKey({ tenant: "desk" });
  const client = new TripMateClient({ url: fleet.url, apiKey: key });
  const requester = { id: "e-007", name: "Zoë Brandt" };
  const submit = async (query, more) =>
    client.wait((await client.submit({ query, requester, ...more })).id);
  const { id, approval } = await submit("5 days in Lisbon from London for two, 4000 EUR", {
    metadata: { team: "ops" },
  });
  await client.decide(approval.id, { action: "revise", feedback: "Make it 4 days" });
  await client.decide((await client.wait(id)).approval.id, {
    action: "amend",
    feedback: "Make it 3 days",
  });
  const { plan } = await client.wait(id);
  const size = `3 days · ${formatMoney(plan.budget.total, plan.budget.currency)}`;
  await Promise.all(
    Array.from({ length: 22 }, () => submit("Write a Python script that sorts a list")),
  );

  const page = await signIn(key);
  const rows = page.locator(".listing > li");
  await visit(page, "Runs");
  await page.getByLabel("Words").fill("ZOE");
  await page.keyboard.press("Enter");
  await page.waitForURL(/#\/runs\?q=ZOE$/);
  await press(page, "Show older");
  await rows.nth(22).scrollIntoViewIfNeeded();
  expect(await rows.nth(22).innerText()).toMatch(/Zoë Brandt · /);
  expect(await rows.nth(22).innerText()).toContain(size);
  const scrolled = await page.evaluate(
    "new Promise((done) => requestAnimationFrame(() => done(scrollY)))",
  );
  expect(scrolled).toBeGreaterThan(500);
  await rows.nth(22).getByRole("link").dispatchEvent("click");
  await page.getByRole("button", { name: "Print or PDF" }).waitFor();
  await page.goBack();
  await rows.nth(22).waitFor();
  expect(await page.getByLabel("Words").inputValue()).toBe("ZOE");
  expect(await page.evaluate("scrollY")).toBe(scrolled);

  await page.getByText("More filters").click();
  await page.getByLabel("Metadata").fill("team:ops");
  await page.getByLabel("To", { exact: true }).fill(new Date().toLocaleDateString("sv"));
  await press(page, "Search");
  await rows.nth(1).waitFor({ state: "detached" });
  await page.reload();
  await see(page, size);
  await inspect(page, "search");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export CSV")]);
  const file = await readFile(await download.path(), "utf8");
  expect(file).toMatch(new RegExp(`^\uFEFFrun_id,.*\r\n${id},.*Zoë Brandt.*\r\n$`));

  await visit(page, "Approvals");
  await page.getByLabel("Status").selectOption("amended");
  await see(page, `Delivered · ${size}`);
  await page.getByLabel("Status").selectOption("revised");
  await see(page, "Draft 1 · Sent for revision");
  await page.getByLabel("Words").fill("Oslo");
  await press(page, "Search");
  await see(page, "Nothing matches");

  await visit(page, "Report");
  const row = page.getByRole("row", { name: "Zoë Brandt" });
  expect(await row.innerText()).toContain(size.split(" · ")[1]);
  await inspect(page, "report");
  await row.getByRole("link").click();
  await see(page, size);
});

test("an admin writes a policy, mends its faults, and an approver sees a breach of it", async () => {
  const client = await fleet.clientFor({ tenant: "ruled" });
  const page = await signIn(await fleet.createKey({ tenant: "ruled" }));
  const row = (name) => page.getByRole("group", { name });
  const faultBeside = (field) =>
    field.evaluate(
      (input) => document.getElementById(input.getAttribute("aria-describedby")).textContent,
    );
  await visit(page, "Policy");
  await page.getByLabel("Currency").fill("eur");
  await page.getByLabel("A room's night, anywhere else").fill("1.500");
  await page
    .getByRole("region", { name: "Rooms" })
    .getByRole("button", { name: "Add a place" })
    .click();
  await row("place 1").getByLabel("City or country").fill("Barcalona");
  await row("place 1").getByLabel("A room's night").fill("200");
  await press(page, "Add a cabin rule");
  await press(page, "Add a stage");
  await row("stage 1").getByLabel("Name").fill("finance");
  await press(page, "Save policy");
  await see(page, "mend the 2 faults");
  expect(await faultBeside(page.locator(":focus"))).toContain("must be a number");
  expect(await faultBeside(page.getByLabel("Approvers"))).toBe("This is empty.");

  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("150");
  await page.getByLabel("Approvers").fill("Doe, Finn\nFay\n");
  await press(page, "Save policy");
  await see(page, "mend the 1 fault");
  expect(await faultBeside(page.getByLabel("City or country"))).toContain(
    "Did you mean Barcelona?",
  );
  await inspect(page, "policy");
  await page.getByLabel("City or country").fill("Barcelona");
  await press(page, "Save policy");
  await see(page, "Saved as version 1");
  const saved = await client.call("getPolicy");
  expect(saved).toMatchObject({
    currency: "EUR",
    room_per_night: { default: 150, Barcelona: 200 },
    cabins: [{ from_hours: 0, highest: "economy" }],
    stages: [{ name: "finance", approvers: ["Doe, Finn", "Fay"] }],
  });
  await page.reload();
  await press(page, "Save policy");
  await see(page, "Saved as version 2");
  expect(await client.call("getPolicy")).toEqual({ ...saved, version: 2 });

  const trip = {
    origin: "Berlin",
    destinations: ["Rome"],
    days: 3,
    cabin: "business",
    style: "luxury",
  };
  const { approval } = await client.wait((await client.submit({ trip })).id);
  await press(page, "Remove policy");
  await page.getByRole("dialog").getByRole("button", { name: "Remove policy" }).click();
  await see(page, "None yet");
  await page.goto(`${fleet.url}/#/approvals/${approval.id}`);
  const breach = page.locator(".plan > .notice").first();
  expect(await breach.innerText()).toMatch(
    /^Outside the travel policy.*business class.*nearest trip/s,
  );
  expect(await page.getByText("Not as requested").count()).toBe(0);
  await inspect(page, "breach");
});
