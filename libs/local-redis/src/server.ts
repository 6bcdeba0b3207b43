import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export interface RedisServer {
  /** Resolves when the process has ended, for whatever reason. */
  readonly exited: Promise<void>;
  /** SIGTERM flushes the append-only file first; SIGKILL is a crash. */
  stop(signal?: "SIGTERM" | "SIGKILL"): Promise<void>;
  signal(signal: NodeJS.Signals): void;
}

/**
 * Becomes the server, leaving behind a watcher on the pipe from us. The pipe closes however
 * this process ends, SIGKILL included, and the watcher then shuts the server down.
 */
const TIED_TO_PARENT = `exec 3<&0; (read _ <&3; kill $$) >/dev/null 2>&1 & exec "$@" </dev/null`;
const READY = /ready to accept connections/i;
const DURABLE = ["--appendonly", "yes", "--save", "", "--maxmemory-policy", "noeviction"];
const LINES_OF_EVIDENCE = 5;

/** Runs a persistent Redis on the data in `folder`. Resolves once that data is loaded. */
export function startRedisServer(
  program: string,
  folder: string,
  args: readonly string[],
): Promise<RedisServer> {
  const child = spawn("/bin/sh", ["-c", TIED_TO_PARENT, "sh", program, ...DURABLE, ...args], {
    cwd: folder,
    // Redis refuses to start under a locale that is named but not installed.
    env: { LC_ALL: "C" },
    // Its own process group: Ctrl-C must not stop the store before the workers have drained.
    detached: true,
  });
  const exited = new Promise<void>((resolve) => child.once("close", () => resolve()));
  const server: RedisServer = {
    exited,
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
    signal: (signal) => void child.kill(signal),
  };

  return new Promise((resolve, reject) => {
    let lastLines: string[] = [];
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        lastLines = [...lastLines, line].slice(-LINES_OF_EVIDENCE);
        if (READY.test(line)) resolve(server);
      });
    }
    child.once("error", reject);
    void exited.then(() => reject(new Error(`Redis did not start:\n${lastLines.join("\n")}`)));
  });
}
