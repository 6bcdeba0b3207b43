import type { LogLine } from "@tripmate/platform/child";
import { z } from "zod";
import { say } from "./text.ts";

const Details = z.object({
  service: z.string().catch("tripmate"),
  run_id: z.string().optional().catch(undefined),
  err: z.object({ message: z.string() }).optional().catch(undefined),
});

/** A person at the terminal has the welcome and the farewell of `up` instead. */
const ROUTINE = ["ready", "draining", "stopped"];

/** Passes on a log line of the fleet: as JSON to a file or a pipe, and briefly to a person. */
export function showLogLine(line: LogLine): void {
  if (!process.stderr.isTTY) {
    console.error(JSON.stringify(line));
  } else if (!ROUTINE.includes(line.msg)) {
    const { service, run_id, err } = Details.parse(line);
    const time = new Date().toTimeString().slice(0, "00:00:00".length);
    const words = [time, line.level.padEnd(5), service.padEnd(15), line.msg, err?.message, run_id];
    say(words.filter(Boolean).join("  "));
  }
}
