// Reads a document in a process of its own, so that no file can stall or exhaust the caller's.
import { fork } from "node:child_process";
import { z } from "zod";
import { UnreadableDocument, type Document } from "./document.ts";
import { MB } from "./limits.ts";
import type { ReadingJob } from "./reading-process.ts";

/** The bundler puts it beside this code. */
const READING_PROCESS = new URL("document-reader.js", import.meta.url);

/** The rest is for Node itself and for buffers. With no limit, V8 would collect too late. */
const HEAP_SHARE = 0.6;

const Outcome = z.union([
  z.object({ refusal: z.string() }),
  z.object({
    text: z.string(),
    sheets: z.array(z.object({ name: z.string(), start: z.int(), end: z.int() })).optional(),
    warnings: z.array(z.string()).optional(),
  }),
]);

/** Settles once the process has ended. */
export async function readInProcess(job: ReadingJob, script = READING_PROCESS): Promise<Document> {
  const { seconds, memoryBytes } = job.limits;
  const child = fork(script, {
    // None of the caller's secrets, and the same dates on every machine.
    env: { TZ: "UTC" },
    execArgv: [
      `--max-old-space-size=${Math.ceil((memoryBytes / MB) * HEAP_SHARE)}`,
      "--max-semi-space-size=4",
    ],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });

  let reply: unknown;
  function finish(outcome: unknown): void {
    reply ??= outcome;
    child.kill("SIGKILL");
  }
  const tooSlow = { refusal: `takes over ${seconds} seconds to read. Attach a part of it.` };
  const timer = setTimeout(finish, seconds * 1000, tooSlow);
  const signal = await new Promise<NodeJS.Signals | null>((resolve, reject) => {
    child.on("error", reject);
    child.once("message", finish);
    child.once("close", (_code, endedBy) => resolve(endedBy));
    // If it ends before it has taken the job, "close" says so.
    child.send(job, () => undefined);
  }).finally(() => clearTimeout(timer));

  if (reply === undefined) {
    // V8 aborts a process at its limit, and the watchdog kills it.
    if (signal !== "SIGABRT" && signal !== "SIGKILL") {
      throw new Error(`The document reader ended with ${signal ?? String(child.exitCode)}`);
    }
    throw new UnreadableDocument(
      `needs over ${memoryBytes / MB} MB of memory to read. Attach a part of it.`,
    );
  }
  const outcome = Outcome.parse(reply);
  if ("refusal" in outcome) throw new UnreadableDocument(outcome.refusal);
  return outcome;
}
