// What a traveller is handed: the branded plan, on paper and by a link.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { renderHtml } from "@tripmate/travel/render/html";
import { extractText } from "unpdf";
import { expect, test } from "vitest";
import { RECORDINGS } from "../formats/recording.ts";
import { innerWordsIn } from "../planning/inner-words.fixture.ts";
import { complete, pngOf } from "../sharing.fixture.ts";
import { inspect, press, see, useConsole } from "./console.fixture.ts";

const { fleet, open, park, signIn } = await useConsole();
const TOUR = "9 days in Lisbon and Porto from London for two, 900 EUR, vegan, from 10 March 2031";
const LOGO = pngOf(240, 80);

async function brandedTenant(tenant, colour) {
  const key = await fleet.createKey({ tenant });
  const client = await fleet.clientFor({ tenant });
  await client.call("setBranding", { body: { name: "Fjord & Field Travel", colour } });
  await client.call("setLogo", { body: new Blob([LOGO]) });
  return { key, client };
}

/** All of the page's words, folded or not. */
const wordsOf = (page) =>
  page.locator("main").evaluate((main) => {
    const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
    const words = [];
    while (walker.nextNode()) words.push(walker.currentNode.data);
    return words.join(" ");
  });

test("a draft made with no keys, now or by the first release, names no setting", async () => {
  const { approval } = await park({ query: TOUR });
  const page = await open(approval.review_url);
  const gap = page.getByText("Airlines and airport names were not checked.").first();
  const settings = /[A-Z]+_[A-Z]+|offline|HTTP/;
  await gap.waitFor({ state: "attached" });
  expect(await wordsOf(page)).not.toMatch(settings);
  await inspect(page, "plain-words");

  const { run } = JSON.parse(readFileSync(join(RECORDINGS, "trip-1.thread-1.json"), "utf8"));
  await page.route(/\/v1\/approvals\/\w+\?/, async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, draft: run.plan } });
  });
  await page.reload();
  await page.getByRole("heading", { name: run.plan.title }).waitFor();
  await gap.waitFor({ state: "attached" });
  expect(await wordsOf(page)).not.toMatch(settings);
});

test("an admin sets a name, a colour and a logo, and sees them before saving", async () => {
  const client = await fleet.clientFor({ tenant: "designer" });
  const page = await signIn(await fleet.createKey({ tenant: "designer", role: "operator" }));
  await page.getByRole("link", { name: "Branding" }).click();
  const masthead = page.locator(".masthead");
  await page.getByLabel("Name").fill("Sun <b>Tours</b>");
  await page.getByLabel("Colour", { exact: true }).fill("sunny");
  await press(page, "Save");
  await see(page, "That is not a colour.");
  await page.getByLabel("Colour", { exact: true }).fill("Gold");
  expect(await masthead.innerText()).toBe("Sun <b>Tours</b>");
  expect(await masthead.evaluate((band) => getComputedStyle(band).backgroundColor)).toBe(
    "rgb(255, 215, 0)",
  );
  expect(await client.call("getBranding")).toMatchObject({ name: null, colour: null });

  const choose = (buffer) =>
    page.getByLabel("Logo").setInputFiles({ name: "logo.png", mimeType: "image/png", buffer });
  await choose(Buffer.from("<svg/>"));
  await see(page, "must be the file of a PNG");
  await choose(LOGO);
  await masthead.locator("img").waitFor();
  await press(page, "Save");
  await page.getByText("Saved.", { exact: true }).waitFor();
  expect(await client.call("getBranding")).toMatchObject({
    name: "Sun <b>Tours</b>",
    colour: "#ffd700",
  });
  await inspect(page, "branding");
});

test("a link made on the run's page opens the plan and its calendar, until it is withdrawn", async () => {
  const { key, client } = await brandedTenant("sharer", "#7a1f5c");
  const { id } = await complete(client, { query: "3 days in Rome from Paris for two, 200 EUR" });
  const page = await signIn(key);
  await page.getByRole("link", { name: "Branding" }).waitFor();
  await page.evaluate(`location.hash = "#/runs/${id}"`);
  await press(page, "Make a link");
  await press(page, "Copy link");
  const url = await page.evaluate("navigator.clipboard.readText()");
  await inspect(page, "share");

  const traveller = await open(url);
  await see(traveller, "Fjord & Field Travel");
  expect(await traveller.locator("img").evaluate((logo) => logo.naturalWidth)).toBe(240);
  expect(innerWordsIn(await wordsOf(traveller))).toEqual([]);
  await inspect(traveller, "shared");
  await traveller.getByLabel("First day").fill("2031-05-02");
  const download = traveller.waitForEvent("download");
  await press(traveller, "Add to calendar");
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/DTSTART[^\n]*20310504/);

  await press(page, "Withdraw");
  await page.getByRole("dialog").getByRole("button", { name: "Withdraw" }).click();
  await page.getByRole("button", { name: "Make a link" }).waitFor();
  await traveller.reload();
  await see(traveller, "This link does not open a plan");
  await inspect(traveller, "withdrawn");
});

test("the console prints the traveller's plan, with no day cut in two", async () => {
  const { client } = await brandedTenant("printer", "#0b3d91");
  const { id, plan } = await complete(client, { query: TOUR });
  const page = await signIn(await fleet.createKey({ tenant: "printer", role: "approver" }));
  await page.getByRole("navigation", { name: "Sections" }).waitFor();
  await page.evaluate(`location.hash = "#/runs/${id}"`);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.evaluate("void (window.print = () => (window.printed = true))");
  await press(page, "Print or PDF");
  expect(await page.evaluate("window.printed")).toBe(true);
  expect(await page.getByText("Share with the traveller").count()).toBe(0);

  const pdf = await page.pdf({ format: "A4" });
  const folder = process.env.CONSOLE_SCREENSHOTS;
  if (folder) writeFileSync(join(folder, "printed.pdf"), pdf);
  const { text: pages } = await extractText(new Uint8Array(pdf));
  expect(pages[0]).toMatch(/Fjord & Field Travel\s+9 days in Lisbon[^]*nothing is booked/);
  expect(/\/Subtype \/Image\s+\/Width (\d+)/.exec(pdf.toString("latin1"))?.[1]).toBe("240");
  expect(pages.join()).not.toMatch(/Ana Approver|Just this once|Sign out/);
  expect(innerWordsIn(pages.join())).toEqual([]);

  // A day closes with its meals, so a page that holds only whole days has as many of each.
  const count = (pattern) => pages.map((text) => text.match(pattern)?.length ?? 0);
  const headings = count(/^Day \d+ · /gm);
  expect(headings.filter(Boolean).length).toBeGreaterThan(1);
  expect(headings.reduce((sum, each) => sum + each)).toBe(plan.days.length);
  expect(count(/^(Breakfast|Lunch|Dinner) \d/gm)).toEqual(headings);
});

test("a plan in Arabic runs from the right, and its times do not", async () => {
  const { plan } = await park({
    query: "2 days in Cairo from London, 100 EUR, from 10 March 2031",
  });
  const arabic = {
    ...plan,
    language: "ar",
    title: "يومان في القاهرة",
    summary: "الأهرامات والنيل.",
  };
  const page = await open("/healthz");
  await page.route("**/saved.html", (route) =>
    route.fulfill({ contentType: "text/html", body: renderHtml(arabic) }),
  );
  await page.goto(`${fleet.url}/saved.html`);
  await page.setViewportSize({ width: 800, height: 600 });
  const row = page.locator(".day li").first();
  const [time, what] = [row.locator("strong bdi"), row.locator("div")];
  expect((await time.boundingBox()).x).toBeGreaterThan((await what.boundingBox()).x);
  expect(await time.evaluate((span) => span.matches(":dir(ltr)"))).toBe(true);
  const flight = page.getByText(/^\d\d:\d\d–\d\d:\d\d$/).first();
  expect(await flight.evaluate((span) => span.matches(".detail > :dir(ltr)"))).toBe(true);
  await inspect(page, "arabic");
});
