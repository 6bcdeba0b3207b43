import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { freePort } from "@tripmate/platform/ports";
import { findProgram } from "@tripmate/platform/programs";
import { pathWith } from "./conda.ts";

/** A real PostgreSQL on loopback, which keeps its port and its data until it is closed. */
export interface TestPostgres {
  /** With a password, which the server checks. */
  readonly url: string;
  readonly pid: number;
  /** Ends its sessions and shuts it down cleanly. */
  stop(): Promise<void>;
  /** Stops it as a crash would, so that it recovers from its log at the next start. */
  kill(): Promise<void>;
  /** SIGSTOP makes it hang, with all its sessions, and SIGCONT wakes it. Linux only. */
  signal(signal: "SIGSTOP" | "SIGCONT"): void;
  /** Does nothing if it is running. */
  start(): Promise<void>;
  /** Runs statements in psql, with no time limit, and gives what they print. */
  sql(statements: string): Promise<string>;
  /** Stops it for good and deletes its data. */
  close(): Promise<void>;
}

const USER = "tripmate";
const PASSWORD = "test-database-password";
const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** PostgreSQL refuses to run as root, so root runs it as another user of a namespace. */
const AS_USER = process.getuid?.() === 0 ? ["unshare", "--map-user=1000", "--map-group=1000"] : [];

/** Leaves a watcher on the pipe from this process, which stops the server however we end. */
const TIED_TO_PARENT = `exec 3<&0; (read _ <&3; kill -QUIT $$) >/dev/null 2>&1 & exec "$@" </dev/null`;

/** A PATH with Debian's PostgreSQL, any other that is installed, or else conda-forge's. */
async function findPath(): Promise<string> {
  const versions = await readdir(DEBIAN_VERSIONS).catch(() => []);
  const folders = versions.map((version) => join(DEBIAN_VERSIONS, version, "bin"));
  const debian = findProgram(["initdb"], {}, folders);
  if (debian) return [dirname(debian), process.env["PATH"]].join(delimiter);
  const programs = ["initdb", "postgres", "psql"];
  return pathWith({ name: "postgres", packages: ["postgresql"], programs });
}

async function launch(command: string[], env: NodeJS.ProcessEnv) {
  const server = spawn("/bin/sh", ["-c", TIED_TO_PARENT, "sh", ...AS_USER, ...command], {
    env,
    stdio: ["pipe", "ignore", "pipe"],
  });
  const lines: string[] = [];
  for await (const line of createInterface(server.stderr)) {
    lines.push(line);
    if (line.includes("ready to accept connections")) break;
  }
  if (server.stderr.readableEnded) throw new Error(`PostgreSQL ended:\n${lines.join("\n")}`);
  server.stderr.resume();
  return server;
}

/** Each session leads its own process group, so each is signalled by itself. */
function signalFamily(pid: number, signal: NodeJS.Signals): void {
  process.kill(pid, signal);
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8");
  for (const child of children.split(" ").filter(Boolean)) {
    try {
      process.kill(Number(child), signal);
    } catch {
      // The session has just ended.
    }
  }
}

/** With PostgreSQL's default settings, under which each commit is flushed to disk. */
export async function startTestPostgres(): Promise<TestPostgres> {
  const env = { PATH: await findPath(), LC_ALL: "C" };
  const run = (...command: string[]) => promisify(execFile)("env", command, { env });
  const folder = await mkdtemp(join(tmpdir(), "tripmate-test-postgres-"));
  const port = String(await freePort());
  const url = `postgresql://${USER}:${PASSWORD}@127.0.0.1:${port}/postgres`;
  const data = join(folder, "data");
  const passwordFile = join(folder, "password");
  await writeFile(passwordFile, PASSWORD);
  const access = ["-U", USER, "-A", "scram-sha-256", "--pwfile", passwordFile];
  await run(...AS_USER, "initdb", "-D", data, "-E", "UTF8", "--no-sync", ...access);

  const command = ["postgres", "-D", data, "-p", port, "-h", "127.0.0.1", "-k", ""];
  let server = await launch(command, env);
  let isHanging = false;
  const isRunning = () => server.exitCode === null && server.signalCode === null;

  function signal(name: "SIGSTOP" | "SIGCONT"): void {
    if (server.pid && isRunning()) signalFamily(server.pid, name);
    isHanging = name === "SIGSTOP";
  }

  async function shutDown(how: "SIGINT" | "SIGQUIT"): Promise<void> {
    if (isHanging) signal("SIGCONT");
    if (!isRunning()) return;
    server.kill(how);
    await once(server, "exit");
  }

  return {
    url,
    get pid() {
      return server.pid ?? 0;
    },
    stop: () => shutDown("SIGINT"),
    kill: () => shutDown("SIGQUIT"),
    signal,
    async start() {
      if (!isRunning()) server = await launch(command, env);
    },
    sql: async (statements) => (await run("psql", url, "-XAtqc", statements)).stdout.trim(),
    async close() {
      await shutDown("SIGQUIT");
      await rm(folder, { recursive: true, force: true });
    },
  };
}
