import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { DataDirInUse, findPrivateRedis, startPrivateRedis } from "./private-redis.ts";

function newDataDir() {
  const parent = mkdtempSync(join(tmpdir(), "tripmate-test-"));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  return join(parent, "a folder with spaces, and too long for a socket's path ".repeat(2));
}

async function start(dataDir) {
  const redis = await startPrivateRedis(dataDir, process.env, () => undefined);
  onTestFinished(() => redis.close());
  return redis;
}

function connectTo(url) {
  const client = new Redis({ path: new URL(url).pathname, maxRetriesPerRequest: null });
  client.on("error", () => undefined);
  onTestFinished(() => client.disconnect());
  return client;
}

test("data outlives a restart, and only its owner can reach it", async () => {
  const dataDir = newDataDir();
  const first = await start(dataDir);
  const client = connectTo(first.url);
  await client.set("kept", "yes");

  expect(await client.config("GET", "port")).toEqual(["port", "0"]);
  expect(statSync(dirname(new URL(first.url).pathname)).mode & 0o077).toBe(0);
  expect(statSync(join(dataDir, "redis")).mode & 0o077).toBe(0);

  await first.close();
  expect(await findPrivateRedis(dataDir)).toBeUndefined();
  expect(await connectTo((await start(dataDir)).url).get("kept")).toBe("yes");
});

test("of two that start on one folder, one wins and can be found", async () => {
  const dataDir = newDataDir();
  const results = await Promise.allSettled([start(dataDir), start(dataDir)]);

  const winner = results.find(({ status }) => status === "fulfilled");
  expect(results.find(({ status }) => status === "rejected").reason).toBeInstanceOf(DataDirInUse);
  expect(await findPrivateRedis(dataDir)).toBe(winner.value.url);
});

test("a Redis that dies is started again", async () => {
  const client = connectTo((await start(newDataDir())).url);
  await client.set("kept", "yes");
  process.kill(Number(/process_id:(\d+)/.exec(await client.info("server"))[1]), "SIGKILL");
  await new Promise((resolve) => client.once("close", resolve));

  expect(await client.get("kept")).toBe("yes");
});

test("a killed owner leaves no Redis behind, and its folder can be used again", async () => {
  const dataDir = newDataDir();
  const script = `
    import { startPrivateRedis } from "@tripmate/local-redis";
    console.log((await startPrivateRedis(process.argv[1], process.env, console.error)).url);`;
  const flags = ["--import", "tsx", "--input-type", "module"];
  const owner = spawn(process.execPath, [...flags, "--eval", script, dataDir]);
  const client = connectTo(String(await once(owner.stdout, "data")).trim());
  await client.set("kept", "yes");

  owner.kill("SIGKILL");
  await new Promise((resolve) => client.once("close", resolve));

  expect(await connectTo((await start(dataDir)).url).get("kept")).toBe("yes");
});
