import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { startTestRedis } from "@tripmate/testing/redis-server";
import { expect, onTestFinished, test } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { runCli, startCli } from "../harness/index.ts";
import { EXAMPLE, useProject } from "./project.fixture.ts";
import { ROME } from "./runs.fixture.ts";

const project = useProject();
const saying = (name, fields) =>
  project.agent({ name, when: "always", run: () => ({ items: [{ text: "Here" }] }), ...fields });

function newMachine() {
  const cwd = newFolder();
  const ports = { TRIPMATE_PORT: "0", TRIPMATE_APPROVAL_PORT: "0" };
  return { cwd, env: { TRIPMATE_DATA_DIR: join(cwd, "data"), ...ports } };
}

async function start(args, machine, ready) {
  const started = startCli(args, machine);
  onTestFinished(async () => {
    started.child.kill();
    await started.result;
  });
  await started.waitFor(ready);
  return started;
}

async function outsideWorkers(machine) {
  const { data } = JSON.parse((await runCli(["agents", "list", "--json"], machine)).stdout);
  const outside = data.filter(({ built_in }) => !built_in);
  return Object.fromEntries(outside.map(({ name, workers }) => [name, workers]));
}

test("up runs and scales agents, and serve joins it with no settings", async () => {
  const machine = newMachine();
  const follower = saying("shower_agent", { after: "lounge_agent" });
  const args = [
    "--agent",
    follower,
    "--agent",
    saying("lounge_agent"),
    "--scale",
    "lounge-agent=2",
  ];
  const own = { TRIPMATE_PREFIX: "blue" };
  const up = await start(["up", ...args], { ...machine, env: { ...machine.env, ...own } }, /curl/);
  const joined = await start(["serve", EXAMPLE], machine, /"msg":"ready"/);
  const blue = { ...machine, env: { ...machine.env, ...own } };
  expect(await outsideWorkers(blue)).toEqual({ carbon_agent: 1, lounge_agent: 2, shower_agent: 1 });

  const request = `${ROME} under 2000 GBP, with its carbon footprint`;
  const { plan } = JSON.parse(
    (await runCli(["plan", request, "--approve", "--json"], machine)).stdout,
  );
  expect(plan.sections.map(({ title }) => title)).toEqual(["Carbon", "Lounge", "Shower"]);
  expect(plan.budget.items.map(({ category }) => category)).toContain("Carbon fee");

  expect(await runCli(["plan", ROME, "--agent", EXAMPLE], machine)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`tripmate serve ${EXAMPLE}`),
  });

  up.child.kill("SIGINT");
  expect((await up.result).code).toBe(0);
  expect(await joined.result).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("the fleet that it joined is stopping"),
  });
  expect(await outsideWorkers(blue)).toEqual({ carbon_agent: 0 });

  const later = await start(["plan", request, "--approve"], blue, /carbon_agent has no worker/);
  expect((await runCli(["agents", "remove", "carbon_agent"], blue)).code).toBe(0);
  expect(await later.result).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/✗ Carbon .*An operator removed the agent/),
  });
}, 240_000);

test("a bad file stops the worker with its name, the cause and exit code 2", async () => {
  const redis = await startTestRedis();
  onTestFinished(() => redis.close());
  const machine = { cwd: newFolder(), env: { REDIS_URL: redis.url } };
  const astray = join(machine.cwd, "astray.mjs");
  copyFileSync(EXAMPLE, astray);
  const circle = [saying("aa", { after: "bb" }), saying("bb", { after: "aa" })];

  for (const [files, cause] of [
    [["./missing.mjs"], "there is no such file"],
    [[astray], "it imports tripmate/agent, so it must be in a project"],
    [[project.write("export default {")], "it cannot be loaded"],
    [[project.write("export const agent = {};")], "the default export: must be defineAgent"],
    [[saying("Lounge")], "name: must be"],
    [[saying("hotel_agent")], "name: hotel_agent is taken by the fleet itself"],
    [[saying("aa", { after: "flights" })], "after: must be one of supervisor_agent, flight_agent"],
    [[saying("aa"), saying("aa")], "name: aa is taken by"],
    [[circle[1], circle[0], circle[1]], "after: leads round in a circle"],
  ]) {
    expect(await runCli(["serve", ...files], machine)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`${files.at(-1)}: ${cause}`),
    });
  }
  expect(await outsideWorkers(machine)).toEqual({});
});

test("a mistyped service is told the names that there are", async () => {
  expect(await runCli(["serve", "hotel"], newMachine())).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/'hotel' is invalid.*Allowed choices are all, .*hotel-agent/),
  });
});
