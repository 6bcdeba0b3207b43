import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { findPrivateRedis } from "@tripmate/local-redis";
import { expect, onTestFinished, test, vi } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { runCli, startCli } from "../harness/index.ts";

function newMachine(settings = {}) {
  const cwd = newFolder();
  const ports = { TRIPMATE_PORT: "0", TRIPMATE_APPROVAL_PORT: "0" };
  return { cwd, env: { TRIPMATE_DATA_DIR: join(cwd, "data"), ...ports, ...settings } };
}

async function startUp(args, machine) {
  const up = startCli(["up", ...args], machine);
  onTestFinished(async () => {
    up.child.kill();
    await up.result;
  });
  const [curl, url] = await up.waitFor(/curl (\S+)\/v1\/runs[^]*}'/);
  const ready = () =>
    up.output.stderr
      .split("\n")
      .filter((line) => line.endsWith('"msg":"ready"}') || line.includes('"msg":"ready",'))
      .map((line) => JSON.parse(line))
      .filter(({ pid }) => pid);
  return { ...up, curl, url, ready };
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("up serves its curl and other commands, outlives a crash, and stops cleanly", async () => {
  const machine = newMachine();
  const up = await startUp(["--scale", "hotel-agent=2"], machine);
  const pidsOf = (name) => up.ready().flatMap(({ service, pid }) => (service === name ? pid : []));
  expect(pidsOf("hotel-agent")).toHaveLength(2);
  expect((await runCli(["queues"], machine)).stdout).toMatch(/^hotel-agent +open +2 /m);

  const submitted = JSON.parse((await promisify(execFile)("sh", ["-c", up.curl])).stdout);
  const [, key] = await up.waitFor(new RegExp(`${up.url}/#key=(\\S+)`));
  const me = await fetch(`${up.url}/v1/me`, { headers: { authorization: `Bearer ${key}` } });
  expect(await me.json()).toMatchObject({ tenant: "local", role: "operator" });
  const create = ["keys", "create", "--tenant", "local", "--role", "submitter", "--name", "app"];
  const headers = { authorization: `Bearer ${(await runCli(create, machine)).stdout.trim()}` };
  const parked = await fetch(`${up.url}/v1/runs/${submitted.id}?wait=60`, { headers });
  expect(await parked.json()).toMatchObject({ status: "awaiting_approval" });

  process.kill(pidsOf("final-agent")[0], "SIGKILL");
  const planned = await runCli(["plan", "--resume", submitted.id, "--approve", "--json"], machine);
  expect(JSON.parse(planned.stdout).status).toBe("completed");
  expect(up.output.stderr).toContain("ended (SIGKILL); starting it again");

  const second = await runCli(["up"], machine);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("Another TripMate") });

  up.child.kill("SIGINT");
  expect((await up.result).code).toBe(0);
  expect(up.ready().filter(({ pid }) => isRunning(pid))).toEqual([]);
  expect(await findPrivateRedis(machine.env.TRIPMATE_DATA_DIR)).toBeUndefined();
});

test("when up is killed, its servers and its Redis end too", async () => {
  const machine = newMachine({ TRIPMATE_DRAIN_SECONDS: "1" });
  const workers = ["flight", "hotel", "weather", "budget", "itinerary", "final"];
  const up = await startUp(["--scale", ...workers.map((name) => `${name}-agent=0`)], machine);
  const urls = up.ready().flatMap(({ url, urls }) => url ?? Object.values(urls));
  expect(urls.length).toBeGreaterThanOrEqual(5);

  up.child.kill("SIGKILL");

  // They are no children of this process, so there is no event to wait for.
  await vi.waitFor(async () => {
    for (const url of urls) await expect(fetch(url)).rejects.toThrow();
    expect(await findPrivateRedis(machine.env.TRIPMATE_DATA_DIR)).toBeUndefined();
  }, 60_000);
});

test("a setting that only a child reads stops up, by name", async () => {
  const machine = newMachine({ TRIPMATE_DRAIN_SECONDS: "soon" });
  const { code, stdout, stderr } = await runCli(["up"], machine);

  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toContain("TRIPMATE_DRAIN_SECONDS: must be");
  expect(await findPrivateRedis(machine.env.TRIPMATE_DATA_DIR)).toBeUndefined();
});
