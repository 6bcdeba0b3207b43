import { execFile } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { cleanEnv } from "../harness/index.ts";
import { CHECKOUT, readText } from "../observability/repository.fixture.ts";
import { EXAMPLE } from "./project.fixture.ts";

const TYPESCRIPT_USER = `
import { defineAgent, z } from "tripmate/agent";
export default defineAgent({
  name: "clock_agent",
  description: "Tells the time difference",
  when: { keywords: ["jet lag"] },
  tools: ["get_distance"],
  async run({ brief, findings, tools, model }) {
    // @ts-expect-error: it is not among the declared tools.
    await tools.call("get_holidays");
    // @ts-expect-error: no such field.
    const wrong = brief.price ?? findings.flight_agent?.legs;
    const far = await tools.call("get_distance", { from: "London", to: "Rome" });
    const hours: number = far.ok ? far.value.hours_ahead : 0;
    const reply = await model?.ask({ instructions: "", schema: z.object({ tip: z.string() }) });
    return { items: [{ text: reply?.tip ?? hours.toFixed() }] };
  },
});
// @ts-expect-error: an item is an object.
defineAgent({ name: "a", description: "", when: "always", run: () => ({ items: [7] }) });
`;

async function run(cwd, [program, ...args], env = process.env) {
  return promisify(execFile)(program, args, { cwd, env });
}

/** As `npm install` would, but its declared dependencies are linked from the checkout. */
async function installTarball(project) {
  const packed = newFolder();
  // Without scripts: other tests are running from dist/, which a build would replace.
  await run(CHECKOUT, ["npm", "pack", "--ignore-scripts", "--pack-destination", packed]);
  const installed = join(project, "node_modules/tripmate");
  mkdirSync(installed, { recursive: true });
  await run(installed, [
    "tar",
    "xzf",
    join(packed, readdirSync(packed)[0]),
    "--strip-components=1",
  ]);

  const { dependencies, bin } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  for (const name of Object.keys(dependencies)) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(CHECKOUT, "node_modules", name), link);
  }
  return [process.execPath, join(installed, bin.tripmate)];
}

test("from the packed tarball, the example reaches an approved plan and the types hold", async () => {
  const project = newFolder();
  const tripmate = await installTarball(project);
  copyFileSync(EXAMPLE, join(project, "carbon-agent.mjs"));
  const env = cleanEnv({ TRIPMATE_DATA_DIR: "data" });

  const request = "4 days in Rome from London under 2000 GBP, with its carbon footprint";
  const command = ["plan", "--agent", "./carbon-agent.mjs", request, "--approve"];
  const { stdout } = await run(project, [...tripmate, ...command], env);
  const shown = /```text\n(Carbon\n[^`]+)```/.exec(readText("docs/agents.md"))[1];
  expect(stdout).toContain(shown);
  expect(stdout).toMatch(/Carbon fee +£\d+/);
  const listed = await run(project, [...tripmate, "agents"], env);
  expect(listed.stdout).toContain("hotel_agent");
  expect(listed.stdout).not.toContain("carbon_agent");

  writeFileSync(join(project, "agent.mts"), TYPESCRIPT_USER);
  const tsc = [join(CHECKOUT, "node_modules/.bin/tsc"), "--strict", "--noEmit"];
  await expect(run(project, [...tsc, "--module", "nodenext", "agent.mts"])).resolves.toMatchObject({
    stdout: "",
  });
}, 240_000);
