import { readFileSync } from "node:fs";

/** Lives directly under src/, so that the path holds in the bundle too. */
export function readGuardFile(name: string): string {
  return readFileSync(new URL(`../assets/guard/${name}.txt`, import.meta.url), "utf8");
}
