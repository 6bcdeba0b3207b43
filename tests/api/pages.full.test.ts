import { afterAll, expect, test } from "vitest";
import { park } from "../approvals.fixture.ts";
import { launchChromium } from "../harness/browser.ts";
import { useProxiedFleet } from "./proxy.fixture.ts";

const { fleet, publicUrl } = await useProxiedFleet();
const browser = await launchChromium();
afterAll(() => browser.close());

test("/docs submits its own example from a browser, and asks no other host", async () => {
  const page = await browser.newPage();
  const origins = new Set();
  const errors = [];
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));

  await page.goto(`${publicUrl}/docs`);
  await page.getByRole("button", { name: "Authorize", exact: true }).click();
  await page.getByLabel("auth-bearer-value").fill(fleet.key);
  await page.getByLabel("Apply credentials").first().click();
  await page.getByRole("button", { name: "Close" }).first().click();
  await page.getByText("Submit a travel request").click();
  await page.getByRole("button", { name: "Try it out" }).click();
  const replied = page.waitForResponse("**/v1/runs");
  await page.getByRole("button", { name: "Execute" }).click();

  expect((await replied).status()).toBe(202);
  expect([...origins]).toEqual([new URL(publicUrl).origin]);
  expect(errors).toEqual([]);
});

test("the console and the review page work under a proxy's path", async () => {
  const { approval } = await park(fleet.client, { query: "2 days in Porto" });
  const page = await browser.newPage();
  await page.goto(`${publicUrl}#key=${fleet.key}`);
  await page.getByRole("link", { name: "Approvals" }).click();
  await page.getByRole("link", { name: /Porto/ }).first().waitFor();

  await page.goto(approval.review_url);
  await page.getByRole("heading", { name: /Porto/ }).first().waitFor();
  expect(await page.getByRole("button", { name: "Approve" }).isEnabled()).toBe(true);
});
