import { createLogger } from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { startTestRedis } from "@tripmate/testing/redis-server";
import { freePort } from "@tripmate/platform/ports";
import { tmpdir } from "node:os";
import { describe, expect, onTestFinished, test } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { runCli, startFleet } from "../harness/index.ts";
import { planTrip } from "./faults.fixture.ts";

const PASSWORD = "s3cret/#?@%:word";

async function redisWith(...args) {
  const redis = await startTestRedis({ args });
  onTestFinished(() => redis.close());
  return redis;
}

const withLogin = (url, user, password) =>
  url.replace("//", `//${user}:${encodeURIComponent(password)}@`);

async function warningsFrom(REDIS_URL) {
  const warnings = [];
  const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
  log.warn = (message) => warnings.push(message);
  (await openStore({ REDIS_URL }, log)).close();
  return warnings;
}

const serveOn = (REDIS_URL) => runCli(["serve", "notifier"], { cwd: tmpdir(), env: { REDIS_URL } });

describe("at the start", () => {
  test.each([
    [[], []],
    [["--maxmemory-policy", "allkeys-lru"], [/noeviction/]],
    [["--appendonly", "no"], [/appendonly/]],
  ])("a Redis with %j gets the warnings %s", async (args, expected) => {
    const { url } = await redisWith(...args);
    expect(await warningsFrom(url)).toEqual(expected.map((text) => expect.stringMatching(text)));
  });

  test("a node of a cluster that is named as a single Redis gets the form to write", async () => {
    const busPort = String(await freePort());
    const { url } = await redisWith("--cluster-enabled", "yes", "--cluster-port", busPort);
    const { code, stderr } = await serveOn(url);
    expect(code).not.toBe(0);
    expect(stderr).toContain(
      "REDIS_URL: is a node of a Redis Cluster; write it as redis+cluster://",
    );
  });

  test("a password is accepted, and a wrong or missing one is named but not shown", async () => {
    const { url } = await redisWith("--requirepass", PASSWORD);
    expect(await warningsFrom(withLogin(url, "", PASSWORD))).toEqual([]);
    await expect(warningsFrom(url)).rejects.toThrow(/REDIS_URL: .*NOAUTH/);

    const { code, stderr } = await serveOn(withLogin(url, "", "mistaken"));
    expect(code).not.toBe(0);
    expect(stderr).toMatch(/REDIS_URL: .*WRONGPASS/);
    expect(stderr).not.toContain("mistaken");
  });
});

async function urlOfUserWith(rights, ...args) {
  const user = ["--user", "fleet", "on", `>${PASSWORD}`, ...rights.split(" ")];
  return withLogin((await redisWith(...user, ...args)).url, "fleet", PASSWORD);
}

async function fleetThatWorksOn(REDIS_URL) {
  const fleet = await startFleet({ env: { REDIS_URL } });
  onTestFinished(() => fleet.close());
  expect((await planTrip(fleet)).status).toBe("completed");
  const operator = await fleet.clientFor({ role: "operator" });
  const { data: queues } = await operator.call("listQueues");
  expect(new Set(queues.map(({ workers }) => workers))).toEqual(new Set([1]));
  return fleet;
}

async function doctorOn(REDIS_URL) {
  const { stdout } = await runCli(["doctor", "--json"], { cwd: newFolder(), env: { REDIS_URL } });
  return JSON.parse(stdout).checks.filter(({ name }) => /^(redis|queues)/.test(name));
}

test("the fleet works as an ACL user with only the documented rights", async () => {
  const url = await urlOfUserWith("~tripmate:* &tripmate:* +@all -@dangerous +info");
  const fleet = await fleetThatWorksOn(url);
  expect(await fleet.store.redis.acl("WHOAMI")).toBe("fleet");
  expect(await fleet.store.redis.info("errorstats")).not.toContain("NOPERM");
  expect(fleet.logs.text()).not.toContain("s3cret");
});

test("it works with no CLIENT and no INFO, and doctor says what that costs", async () => {
  const rights = "~tripmate:* &tripmate:* +@all -@dangerous";
  const url = await urlOfUserWith(rights, "--rename-command", "CLIENT", "");
  await fleetThatWorksOn(url);
  expect(await doctorOn(url)).toMatchObject([
    { name: "redis", status: "warning", fix: expect.stringContaining("+info") },
    { name: "redis rights", status: "ok" },
    { name: "queues", status: "ok" },
  ]);
});

test("doctor names each right that the user lacks, and does not blame the password", async () => {
  const checks = await doctorOn(await urlOfUserWith("~tripmate:* +@all -@scripting"));
  expect(checks.filter(({ status }) => status !== "ok").map(({ fix }) => fix)).toEqual([
    "Give that Redis user `&tripmate:* +@pubsub`.",
    "Give that Redis user `+@scripting`.",
  ]);
});
