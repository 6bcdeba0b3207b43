import { createLogger } from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { startTestRedis } from "@tripmate/testing/redis-server";
import { freePort } from "@tripmate/platform/ports";
import { tmpdir } from "node:os";
import { describe, expect, onTestFinished, test } from "vitest";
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

  test("Redis Cluster is refused", async () => {
    const busPort = String(await freePort());
    const { url } = await redisWith("--cluster-enabled", "yes", "--cluster-port", busPort);
    const { code, stderr } = await serveOn(url);
    expect(code).not.toBe(0);
    expect(stderr).toContain("REDIS_URL: Redis Cluster is not supported");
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

test("the fleet works as an ACL user with only the documented rights", async () => {
  const rights = "~tripmate:* &tripmate:* +@all -@dangerous +info +client|list".split(" ");
  const { url } = await redisWith("--user", "fleet", "on", `>${PASSWORD}`, ...rights);
  const fleet = await startFleet({ env: { REDIS_URL: withLogin(url, "fleet", PASSWORD) } });
  onTestFinished(() => fleet.close());

  expect((await planTrip(fleet)).status).toBe("completed");
  const operator = await fleet.clientFor({ role: "operator" });
  const { data: queues } = await operator.call("listQueues");
  expect(queues).toContainEqual(expect.objectContaining({ name: "supervisor", workers: 1 }));
  expect(await fleet.store.redis.acl("WHOAMI")).toBe("fleet");
  expect(await fleet.store.redis.info("errorstats")).not.toContain("NOPERM");
  expect(fleet.logs.text()).not.toContain("s3cret");
});
