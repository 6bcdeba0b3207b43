import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { BUILT_CLI } from "../../harness/cli.ts";

/** The command line of this checkout, and of the one to measure it against. */
export function buildsOf(against: string | undefined): { name: string; program: string }[] {
  const own = { name: "this", program: BUILT_CLI };
  if (against === undefined) return [own];
  const program = resolve(against, "dist/js/tripmate.js");
  if (!existsSync(program)) throw new Error(`${program} is missing: run npm ci in that checkout`);
  return [own, { name: "against", program }];
}
