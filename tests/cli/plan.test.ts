import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findPrivateRedis } from "@tripmate/local-redis";
import { freePort } from "@tripmate/platform/ports";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { runCli, startCli, startFleet } from "../harness/index.ts";

const DUBAI = "4 days in Dubai from Mumbai";
const runIdIn = (stderr) => /run_\w+/.exec(stderr)[0];

describe("against a running fleet", () => {
  let fleet;
  beforeAll(async () => {
    fleet = await startFleet();
  });
  afterAll(() => fleet.close());

  test("it shows each agent and the draft, asks, and prints the plan alone on stdout", async () => {
    const { code, stdout, stderr } = await fleet.cli(["plan", DUBAI], { input: "what?\n1\n" });

    expect(code).toBe(0);
    expect(stderr).toMatch(/✓ supervisor[^]*✓ flight[^]*✓ itinerary[^]*Day 4[^]*Type 1[^]*✓ final/);
    expect(stdout).toContain("Day 4");
    expect(stdout).not.toMatch(/✓ flight|Your choice/);
  });

  test("revise brings a new draft, and amend delivers with the change", async () => {
    const input = "3\nmake it 5 days\r\namend make it 3 days\n";
    const { code, stderr } = await fleet.cli(["plan", ...DUBAI.split(" ")], { input });

    expect(code).toBe(0);
    expect(stderr).toContain("Day 5");
    const run = await fleet.client.getRun(runIdIn(stderr));
    expect(run).toMatchObject({ approval: { revision: 2 }, plan: { amended: true } });
    expect(run.plan.days).toHaveLength(3);
  });

  test("a draft left undecided can be resumed, and rejected", async () => {
    const left = await fleet.cli(["plan", DUBAI]);
    expect(left).toMatchObject({ code: 5, stdout: "" });

    const id = runIdIn(left.stderr);
    const rejected = await fleet.cli(["plan", "--resume", id], { input: "reject\n" });
    expect(rejected).toMatchObject({ code: 4, stdout: "" });
    expect((await fleet.client.getRun(id)).status).toBe("rejected");
  });

  test("a decision made elsewhere during the question stands", async () => {
    const env = { TRIPMATE_URL: fleet.url, TRIPMATE_API_KEY: fleet.key };
    const asking = startCli(["plan", DUBAI], { cwd: newFolder(), env });
    await asking.waitFor(/Your choice/);
    const { approval } = await fleet.client.getRun(runIdIn(asking.output.stderr));
    await fleet.client.decide(approval.id, { action: "reject" });

    asking.child.stdin.write("approve\n");
    expect(await asking.result).toMatchObject({ code: 4, stdout: "" });
  });

  test("a refused request has its own exit code, and --json still prints the run", async () => {
    const { code, stdout } = await fleet.cli(["plan", "Write a sorting function in C", "--json"]);
    expect({ code, status: JSON.parse(stdout).status }).toEqual({ code: 3, status: "blocked" });
  });

  test.each(["plan", "chat"])("%s names a wrong key, and does not repeat it", async (command) => {
    const env = { TRIPMATE_API_KEY: "tm_not-a-real-key" };
    const { code, stderr } = await fleet.cli([command, DUBAI], { env });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("API_KEY: ") });
    expect(stderr).not.toContain(env.TRIPMATE_API_KEY);
  });
});

test("with no fleet it serves its own, which keeps a run over Ctrl-C", async () => {
  const cwd = newFolder();
  writeFileSync(join(cwd, ".env"), '\uFEFFTRIPMATE_DATA_DIR="my data" # saved on Windows\r\n');
  const create = ["keys", "create", "--tenant", "local", "--role", "admin", "--name", "Asha"];
  const env = { TRIPMATE_API_KEY: (await runCli(create, { cwd })).stdout };

  const asking = startCli(["plan", DUBAI], { cwd, env });
  await asking.waitFor(/Your choice/);
  expect(await findPrivateRedis(join(cwd, "my data"))).toBeDefined();
  asking.child.kill("SIGINT");
  const { code, stderr } = await asking.result;
  expect(code).toBe(130);
  expect(await findPrivateRedis(join(cwd, "my data"))).toBeUndefined();

  const resume = ["plan", "--resume", runIdIn(stderr), "--approve", "--json"];
  const resumed = await runCli(resume, { cwd, env });
  expect(resumed.code).toBe(0);
  expect(JSON.parse(resumed.stdout)).toMatchObject({ status: "completed", query: DUBAI });
});

test.each(["plan", "chat"])("%s names a fleet that does not answer", async (command) => {
  const env = { TRIPMATE_URL: `http://127.0.0.1:${await freePort()}`, TRIPMATE_API_KEY: "tm_key" };
  const { code, stderr } = await runCli([command, DUBAI], { cwd: newFolder(), env });
  expect(code).toBe(1);
  expect(stderr).toContain(`Cannot reach the fleet at ${env.TRIPMATE_URL}`);
});

test.each([
  ["a blank request", ["plan", "  "], "Say what to plan"],
  ["an oversized request", ["plan", "Goa ".repeat(2001)], "8000"],
  ["an unknown service", ["serve", "hotel"], "hotel-agent"],
  ["serve without Redis", ["serve", "supervisor"], "REDIS_URL"],
  ["an unknown role", ["keys", "create", "--tenant=a", "--name=b", "--role=boss"], "--role"],
])("%s is a usage error", async (_, args, cause) => {
  const result = await runCli(args, { cwd: newFolder(), env: { TRIPMATE_DATA_DIR: "data" } });
  expect(result).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
});
