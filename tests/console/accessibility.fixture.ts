import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Page } from "playwright-core";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Runs in the page. Only the findings come back, since the whole report is slow to copy. */
const AUDIT = `axe.run({ resultTypes: ["violations"] }).then(({ violations }) =>
  violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ": " + html)),
)`;

/** What axe finds serious or critical on the page, each as its rule and its element. */
export async function seriousFindings(page: Page): Promise<string[]> {
  if (await page.evaluate<boolean>("!window.axe")) await page.evaluate(AXE);
  return page.evaluate<string[]>(AUDIT);
}
