import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Run } from "@tripmate/contracts";
import { expect } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { cleanEnv } from "../harness/index.ts";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const INSTALL_MS = 600_000;

/** Without what `npm test` exports about this checkout, which a user's shell would not have. */
const shellEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local_prefix)/.test(name)),
);

export async function run(cwd: string, [program = "", ...args]: string[], env = shellEnv) {
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

const CLIENT_USER = `
import { TripMateClient, verifyWebhook, type Run } from "tripmate/client";
const client = new TripMateClient({ url: "" });
export async function days(): Promise<number | undefined> {
  // @ts-expect-error: the query is text.
  const run: Run = await client.submit({ query: 7 });
  // @ts-expect-error: no such field.
  console.log(run.price);
  return run.plan?.days.length;
}
console.log(typeof client.wait, typeof verifyWebhook);
`;

async function compileAndRunClient(project: string) {
  writeFileSync(join(project, "user.mts"), CLIENT_USER);
  const tsc = join(CHECKOUT, "node_modules/.bin/tsc");
  await run(project, [tsc, "--strict", "--module", "nodenext", "user.mts"]);
  expect(await run(project, [process.execPath, "user.mjs"])).toBe("function function\n");
}

/** Installs the package into a new project, and uses its client and its command there. */
export async function installAndPlan(source: string) {
  const project = newFolder();
  writeFileSync(join(project, "package.json"), "{}");
  await run(project, ["npm", "install", "--prefer-offline", "--no-audit", source]);
  await compileAndRunClient(project);

  const tripmate = join(project, "node_modules/.bin/tripmate");
  const command = [tripmate, "plan", "4 days in Dubai from Mumbai", "--approve", "--json"];
  const printed = await run(project, command, cleanEnv({ TRIPMATE_DATA_DIR: "data" }));
  const planned = Run.parse(JSON.parse(printed));

  expect(planned.status).toBe("completed");
  // Airports and sights come from two of our MCP servers, and from the data packed with them.
  expect(planned.final_response).toContain("DXB");
  const activities = planned.plan?.days.flatMap((day) => day.activities) ?? [];
  expect(activities.some(({ kind, source }) => kind === "sight" && source)).toBe(true);
}
