import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../harness/browser.ts";
import { useApi } from "./api.fixture.ts";

const { fleet } = await useApi({ services: ["gateway"] });

test("/docs submits its own example from a browser, and asks no other host", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const origins = new Set();
  const errors = [];
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));

  await page.goto(`${fleet.url}/docs`);
  await page.getByRole("button", { name: "Authorize", exact: true }).click();
  await page.getByLabel("auth-bearer-value").fill(fleet.key);
  await page.getByLabel("Apply credentials").first().click();
  await page.getByRole("button", { name: "Close" }).first().click();
  await page.getByText("Submit a travel request").click();
  await page.getByRole("button", { name: "Try it out" }).click();
  const replied = page.waitForResponse("**/v1/runs");
  await page.getByRole("button", { name: "Execute" }).click();

  expect((await replied).status()).toBe(202);
  expect([...origins]).toEqual([fleet.url]);
  expect(errors).toEqual([]);
});
