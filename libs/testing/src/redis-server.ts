import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureRedisProgram, startRedisServer } from "@tripmate/local-redis";
import { freePort } from "@tripmate/platform/ports";

interface TestRedisOptions {
  /** More arguments for the server, such as `["--maxmemory", "8mb"]`. */
  readonly args?: readonly string[];
}

/** A real Redis on loopback, which keeps its port and its data until it is closed. */
export interface TestRedis {
  readonly url: string;
  stop(): Promise<void>;
  /** Stops it with SIGKILL. */
  kill(): Promise<void>;
  /** SIGSTOP makes it hang, and SIGCONT wakes it. */
  signal(signal: "SIGSTOP" | "SIGCONT"): void;
  start(): Promise<void>;
  restart(): Promise<void>;
  /** Stops it for good and deletes its data. */
  close(): Promise<void>;
}

export async function startTestRedis({ args = [] }: TestRedisOptions = {}): Promise<TestRedis> {
  const program = await ensureRedisProgram(process.env, console.error);
  const folder = await mkdtemp(join(tmpdir(), "tripmate-test-redis-"));
  const port = await freePort();
  const launch = () =>
    startRedisServer(program, folder, ["--bind", "127.0.0.1", "--port", String(port), ...args]);
  let server = await launch();

  return {
    url: `redis://127.0.0.1:${port}`,
    stop: () => server.stop(),
    kill: () => server.stop("SIGKILL"),
    signal: (signal) => server.signal(signal),
    async start() {
      server = await launch();
    },
    async restart() {
      await server.stop();
      server = await launch();
    },
    async close() {
      await server.stop("SIGKILL");
      await rm(folder, { recursive: true, force: true });
    },
  };
}
