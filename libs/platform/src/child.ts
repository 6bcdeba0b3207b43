import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { z } from "zod";
import type { Env } from "./settings.ts";

/** The fields of a log line that a parent reads. A line that is not JSON becomes an error's `msg`. */
const LogLine = z.looseObject({
  level: z.string(),
  msg: z.string().default(""),
  /** On the "ready" line: of an MCP server, of each service that listens, and of the probes. */
  url: z.string().optional(),
  urls: z.record(z.string(), z.string()).optional(),
  ops_port: z.int().optional(),
});
export type LogLine = z.infer<typeof LogLine>;

export interface Exit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

export interface Child {
  readonly pid: number | undefined;
  /** The "ready" line. Rejects with the child's last words if it ends before that. */
  readonly ready: Promise<LogLine>;
  readonly exited: Promise<Exit>;
  signal(signal: NodeJS.Signals): void;
}

export interface ChildOptions {
  readonly env: Env;
  readonly cwd?: string;
  readonly onLog: (line: LogLine) => void;
}

function parseLogLine(text: string): LogLine {
  try {
    return LogLine.parse(JSON.parse(text));
  } catch {
    return { level: "error", msg: text };
  }
}

/**
 * Runs a Node script that logs JSON lines. It gets its own process group, so that the parent
 * chooses the order of a shutdown, and an IPC channel, by which it learns that the parent died.
 */
export function startChild(args: readonly string[], { onLog, ...options }: ChildOptions): Child {
  const child = spawn(process.execPath, args, {
    ...options,
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const exited = new Promise<Exit>((resolve) => {
    child.once("close", (code, signal) => resolve({ code, signal }));
  });

  const ready = new Promise<LogLine>((resolve, reject) => {
    let lastWords = "The process ended before it was ready";
    if (child.stderr) {
      createInterface({ input: child.stderr }).on("line", (text) => {
        const line = parseLogLine(text);
        if (line.level === "error" && line.msg) lastWords = line.msg;
        if (line.msg === "ready") resolve(line);
        onLog(line);
      });
    }
    child.on("error", reject);
    void exited.then(() => reject(new Error(lastWords)));
  });

  return { pid: child.pid, ready, exited, signal: (signal) => void child.kill(signal) };
}
