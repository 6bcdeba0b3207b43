import { chmod, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Env } from "@tripmate/platform";
import { lock } from "proper-lockfile";
import { ensureRedisProgram } from "./install.ts";
import { startRedisServer } from "./server.ts";

export interface PrivateRedis {
  /** `unix:///path`, for REDIS_URL. */
  readonly url: string;
  /** Flushes, stops and unlocks the data. */
  close(): Promise<void>;
}

export class DataDirInUse extends Error {
  override readonly name = "DataDirInUse";

  constructor(dataDir: string) {
    super(
      `Another TripMate process is using ${dataDir}. ` +
        "Wait for it to end, or set TRIPMATE_DATA_DIR to another folder.",
    );
  }
}

const OWNER_ONLY = 0o700;
const LOCK_STALE_MS = 5_000;
const RETRY_MS = 250;

const redisFolder = (dataDir: string) => join(dataDir, "redis");
const addressFile = (dataDir: string) => join(redisFolder(dataDir), "socket-path");

/** The URL of the private Redis that is serving `dataDir` now, if one is. */
export async function findPrivateRedis(dataDir: string): Promise<string | undefined> {
  const path = await readFile(addressFile(dataDir), "utf8").catch(() => "");
  if (!path) return undefined;
  return new Promise((resolve) => {
    const socket = connect({ path }, () => {
      socket.destroy();
      resolve(`unix://${path}`);
    });
    socket.once("error", () => resolve(undefined));
  });
}

/** Waits out the lock of an owner that was killed. One whose Redis answers is alive. */
async function lockData(dataDir: string): Promise<() => Promise<void>> {
  const giveUpAt = Date.now() + 2 * LOCK_STALE_MS;
  // A suspended owner loses the lock, but its answering Redis still keeps others out.
  const options = { stale: LOCK_STALE_MS, onCompromised: () => undefined };
  while (Date.now() < giveUpAt && !(await findPrivateRedis(dataDir))) {
    try {
      const release = await lock(redisFolder(dataDir), options);
      return () => release().catch(() => undefined);
    } catch (error) {
      if (!(error instanceof Error && "code" in error && error.code === "ELOCKED")) throw error;
      await sleep(RETRY_MS);
    }
  }
  throw new DataDirInUse(dataDir);
}

/** Runs a Redis on `dataDir` that only this user can reach, and restarts it if it dies. */
export async function startPrivateRedis(
  dataDir: string,
  env: Env,
  say: (message: string) => void,
): Promise<PrivateRedis> {
  const program = await ensureRedisProgram(env, say);
  const folder = redisFolder(dataDir);
  await mkdir(folder, { recursive: true, mode: OWNER_ONLY });
  await chmod(folder, OWNER_ONLY);
  const unlock = await lockData(dataDir);

  // Not in the data folder, because a socket's path is limited to about 100 bytes.
  const socketFolder = await mkdtemp(join(tmpdir(), "tripmate-"));
  const socket = join(socketFolder, "redis.sock");
  const args = ["--port", "0", "--unixsocket", socket, "--unixsocketperm", "600"];
  const start = () => startRedisServer(program, folder, args);
  const release = async () => {
    await rm(socketFolder, { recursive: true, force: true });
    await unlock();
  };

  let server = start();
  let closing = false;
  try {
    await Promise.all([server, writeFile(addressFile(dataDir), socket)]);
  } catch (error) {
    await release();
    throw error;
  }

  async function keepRunning(): Promise<void> {
    const { exited } = await server;
    await exited;
    if (closing) return;
    say("Redis stopped unexpectedly. Starting it again.");
    server = start();
    return keepRunning();
  }
  keepRunning().catch((error: unknown) => say(String(error)));

  return {
    url: `unix://${socket}`,
    async close() {
      closing = true;
      const running = await server.catch(() => undefined);
      await running?.stop();
      await release();
    },
  };
}
