import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { cleanEnv } from "../harness/index.ts";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
const INSTALL_MS = 600_000;

/** Without what `npm test` exports about this checkout, which a user's shell would not have. */
const shellEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local_prefix)/.test(name)),
);

async function run(cwd, [program, ...args], env = shellEnv) {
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

async function compileAndRunClient(project) {
  writeFileSync(join(project, "user.mts"), CLIENT_USER);
  const tsc = join(CHECKOUT, "node_modules/.bin/tsc");
  await run(project, [tsc, "--strict", "--module", "nodenext", "user.mts"]);
  expect(await run(project, [process.execPath, "user.mjs"])).toBe("function function\n");
}

async function installAndPlan(project, source, env = shellEnv) {
  await run(project, ["npm", "install", "--prefer-offline", "--no-audit", source], env);
  await compileAndRunClient(project);

  const tripmate = join(project, "node_modules/.bin/tripmate");
  const command = [tripmate, "plan", "4 days in Dubai from Mumbai", "--approve", "--json"];
  const planned = JSON.parse(await run(project, command, cleanEnv({ TRIPMATE_DATA_DIR: "data" })));

  expect(planned.status).toBe("completed");
  // Airports and sights come from two of our MCP servers, and from the data packed with them.
  expect(planned.final_response).toContain("DXB");
  expect(planned.plan.days.flatMap((day) => day.activities)).toContainEqual(
    expect.objectContaining({ kind: "sight", source: expect.anything() }),
  );
}

async function packCheckout() {
  const folder = newFolder();
  // Without scripts: other tests are running from dist/, which a build would replace.
  await run(CHECKOUT, ["npm", "pack", "--ignore-scripts", "--pack-destination", folder]);
  return join(folder, readdirSync(folder)[0]);
}

async function commitCheckout() {
  const repository = newFolder();
  const listed = await run(CHECKOUT, ["git", "ls-files", "-zco", "--exclude-standard"]);
  const files = listed.split("\0").filter((name) => name && existsSync(join(CHECKOUT, name)));
  for (const file of files) cpSync(join(CHECKOUT, file), join(repository, file));
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"];
  await run(repository, [...git, "init"]);
  await run(repository, [...git, "add", "."]);
  await run(repository, [...git, "commit", "--quiet", "--no-gpg-sign", "--message", "The tree"]);
  return `git+${pathToFileURL(repository).href}`;
}

/**
 * A project that depends on nothing yet. Its lock offers the checkout's versions, which npm has in
 * its cache, and npm drops those that the package does not ask for. Resolving afresh takes minutes.
 */
function newProject() {
  const project = newFolder();
  const lock = JSON.parse(readFileSync(join(CHECKOUT, "package-lock.json"), "utf8"));
  const offered = Object.entries(lock.packages).filter(
    ([path, { link, dev }]) => path.startsWith("node_modules/") && !link && !dev,
  );
  const packages = { "": {}, ...Object.fromEntries(offered) };
  writeFileSync(join(project, "package.json"), "{}");
  writeFileSync(
    join(project, "package-lock.json"),
    JSON.stringify({ lockfileVersion: lock.lockfileVersion, packages }),
  );
  return project;
}

// One project for both, so that the dependencies are installed once.
test("from the tarball, and then from a git URL, it plans", { timeout: INSTALL_MS }, async () => {
  const project = newProject();
  await installAndPlan(project, await packCheckout());

  rmSync(join(project, "node_modules/tripmate"), { recursive: true });
  // The test of the image builds from nothing. This build may reuse the checkout's.
  const cache = { TURBO_CACHE_DIR: join(CHECKOUT, ".cache/turbo"), TURBO_CACHE: "local:r" };
  await installAndPlan(project, await commitCheckout(), { ...shellEnv, ...cache });
});
