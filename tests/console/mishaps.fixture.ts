import type { Page } from "playwright-core";
import { see } from "./console.fixture.ts";

/** Lets the server act on each POST to a path that `send` causes, and loses every reply. */
export async function losingReplies(page: Page, path: string, send: () => Promise<void>) {
  await page.route(`**${path}`, async (route) => {
    if (route.request().method() !== "POST") return route.continue();
    await route.fetch();
    await route.abort("connectionreset");
  });
  await send();
  await see(page, "TripMate cannot be reached");
  await page.unrouteAll({ behavior: "wait" });
}

/** Clicks a button twice in one place. The second click comes once the first has had its effect. */
export async function doubleClick(page: Page, name: string, effect: () => Promise<unknown>) {
  await page.getByRole("button", { name, exact: true }).hover();
  await page.mouse.down();
  await page.mouse.up();
  await effect();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

/** The POSTs that a page sends from now on, each as the last part of its address. */
export function postsOf(page: Page): string[] {
  const posts: string[] = [];
  page.on("request", (request) => {
    if (request.method() === "POST") posts.push(request.url().split("/").at(-1) ?? "");
  });
  return posts;
}

export function pickFiles(page: Page, ...files: [name: string, content: string][]): Promise<void> {
  const picked = files.map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
  return page.locator("[type=file]").setInputFiles(picked);
}
