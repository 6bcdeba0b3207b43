import { join } from "node:path";
import type { RunRequest } from "@tripmate/contracts";
import type { BrowserContext, Page } from "playwright-core";
import { afterAll, expect, onTestFinished, vi } from "vitest";
import { park } from "../approvals.fixture.ts";
import { launchChromium } from "../harness/browser.ts";
import { startFleet, type FleetOptions } from "../harness/index.ts";
import { seriousFindings } from "./accessibility.fixture.ts";

const PHONE = { width: 360, height: 740 };
const DESKTOP = { width: 1280, height: 860 };
const PATIENCE_MS = 90_000;
/** The browser logs each refusal by the API and each lost reply, which a page may expect. */
const FAILED_REQUEST = /^Failed to load resource: (the server responded|net::ERR_CONNECTION_RESET)/;

/** One fleet and one browser for a test file. Its pages may also go to `otherOrigins`. */
export async function useConsole(options: FleetOptions = {}, otherOrigins: string[] = []) {
  // An audit of a long page is slow on a busy machine, and a test may make eight.
  vi.setConfig({ testTimeout: 300_000 });
  const [fleet, browser] = await Promise.all([startFleet(options), launchChromium()]);
  afterAll(() => Promise.all([browser.close(), fleet.close()]));

  /** The test fails on any script error, breach of the policy, referrer or call to another host. */
  async function openTab(context: BrowserContext, address: string): Promise<Page> {
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error" && !FAILED_REQUEST.test(text)) faults.push(text);
    });
    page.on("request", (request) => {
      const { origin } = new URL(request.url());
      if (otherOrigins.includes(origin)) return;
      if (origin !== fleet.url) faults.push(`Asked ${request.url()}`);
      if (request.headers()["referer"]) faults.push(`Sent a referrer to ${request.url()}`);
    });
    // A violation that a script catches is not logged, but is still announced.
    await page.addInitScript(
      `addEventListener("securitypolicyviolation", (event) =>
        console.error("Policy:", event.violatedDirective, event.blockedURI))`,
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(new URL(address, fleet.url).href);
    return page;
  }

  /** In a browser that has nothing stored. */
  async function open(address: string): Promise<Page> {
    const context = await browser.newContext({
      viewport: PHONE,
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(PATIENCE_MS);
    onTestFinished(() => context.close());
    return openTab(context, address);
  }

  return {
    fleet,
    open,
    openTab,
    park: (request: RunRequest) => park(fleet.client, request),
    signIn: (key = fleet.key) => open(`/#key=${key}`),
  };
}

export const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

export const visit = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name }).click();

export const messageBox = (page: Page) => page.getByLabel("Message", { exact: true });

export async function ask(page: Page, message: string): Promise<void> {
  await messageBox(page).fill(message);
  await page.keyboard.press("Enter");
}

const LOOKS = [
  { size: "desktop", viewport: DESKTOP, colorScheme: "light", audited: true },
  { size: "desktop", viewport: DESKTOP, colorScheme: "dark", audited: false },
  { size: "phone", viewport: PHONE, colorScheme: "dark", audited: true },
  { size: "phone", viewport: PHONE, colorScheme: "light", audited: false },
] as const;

/**
 * Holds the page to axe in each size and each theme, and to the width of the screen.
 * With CONSOLE_SCREENSHOTS set to a folder, it also saves how the page looks.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  const folder = process.env["CONSOLE_SCREENSHOTS"];
  for (const { size, viewport, colorScheme, audited } of LOOKS) {
    const look = `${name}-${size}-${colorScheme}`;
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    if (folder) await page.screenshot({ path: join(folder, `${look}.png`), fullPage: true });
    if (!audited) continue;

    const width = await page.evaluate<number>("document.documentElement.scrollWidth");
    expect.soft(width, `${look} scrolls sideways`).toBeLessThanOrEqual(viewport.width);
    expect.soft(await seriousFindings(page), look).toEqual([]);
  }
}
