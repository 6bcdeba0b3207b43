import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { freePort } from "@tripmate/platform/ports";
import { readServerInfo } from "@tripmate/platform/store";
import { pathWith } from "@tripmate/testing/conda";
import { startTestRedis } from "@tripmate/testing/redis-server";
import { Redis } from "ioredis";

/** A fresh, empty store on loopback. */
export interface BenchStore {
  url: string;
  pid: number;
  usedBytes(): Promise<number>;
  close(): Promise<void>;
}

export async function startRedis(fsync: "everysec" | "always"): Promise<BenchStore> {
  const server = await startTestRedis({ args: ["--appendfsync", fsync] });
  const redis = new Redis(server.url);
  const read = async (field: string) => Number((await readServerInfo(redis)).get(field));
  return {
    url: server.url,
    pid: await read("process_id"),
    usedBytes: async () =>
      (await read("used_memory")) -
      (await read("mem_not_counted_for_evict")) -
      (await read("mem_clients_normal")),
    close() {
      redis.disconnect();
      return server.close();
    },
  };
}

/** PostgreSQL refuses to run as root, so root runs it as another user of a namespace. */
const AS_USER = process.getuid?.() === 0 ? ["unshare", "--map-user=1000", "--map-group=1000"] : [];

/** With its default settings, under which each commit is flushed to disk. */
export async function startPostgres(): Promise<BenchStore> {
  const programs = ["initdb", "postgres", "psql"];
  const env = { PATH: await pathWith({ name: "postgres", packages: ["postgresql"], programs }) };
  const folder = await mkdtemp(join(tmpdir(), "tripmate-bench-"));
  const port = String(await freePort());
  const url = `postgresql://bench@127.0.0.1:${port}/postgres`;
  const run = (...command: string[]) => promisify(execFile)("env", command, { env });

  await run(...AS_USER, "initdb", "-D", folder, "-U", "bench", "-A", "trust", "-E", "UTF8");
  const command = [...AS_USER, "postgres", "-D", folder, "-p", port, "-h", "127.0.0.1", "-k", ""];
  const server = spawn("env", command, { env, stdio: ["ignore", "ignore", "pipe"] });
  for await (const line of createInterface(server.stderr)) {
    if (line.includes("ready to accept connections")) break;
  }
  server.stderr.resume();

  return {
    url,
    pid: server.pid ?? 0,
    usedBytes: async () =>
      Number((await run("psql", url, "-Atc", "select pg_database_size('postgres')")).stdout),
    async close() {
      server.kill("SIGQUIT");
      await once(server, "exit");
      await rm(folder, { recursive: true });
    },
  };
}
