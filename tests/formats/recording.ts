import { fileURLToPath } from "node:url";
import type { Env } from "@tripmate/platform";
import { createThreadWorkflow } from "@tripmate/threads";
import { createTripWorkflow } from "@tripmate/workflow";
import { z } from "zod";
import { Dump } from "./dump.ts";

export const RECORDINGS = fileURLToPath(new URL("recorded", import.meta.url));

const keyspace = { prefix: "", isCluster: false };

/** Such as trip-1.thread-1.json. */
export const CURRENT_RECORDING = `${[createTripWorkflow(keyspace), createThreadWorkflow(keyspace)]
  .map(({ name, format }) => `${name}-${format}`)
  .join(".")}.json`;

/** All that one version left in Redis, with what its user held and saw. Its secrets guard nothing. */
export const Recording = z.object({
  clock: z.iso.datetime(),
  api_key: z.string(),
  receiver_url: z.string(),
  endpoint_secret: z.string(),
  document: z.object({ name: z.string(), text: z.string() }),
  run: z.looseObject({ id: z.string() }),
  thread: z.looseObject({ id: z.string() }),
  keys: Dump,
});
export type Recording = z.infer<typeof Recording>;

export const PUBLIC_URL = "https://tripmate.example";

/**
 * Settings for a fleet whose clock starts at `time`, so that a recording's deadlines and signed
 * links hold on any day with no byte of it changed.
 */
export function settingsAt(time: number): Env {
  return {
    NODE_OPTIONS: `--import=${new URL(`clock.mjs?offset=${time - Date.now()}`, import.meta.url).href}`,
    TRIPMATE_PUBLIC_URL: PUBLIC_URL,
    // Redis keeps the real time, and would expire at once what is kept for only a month.
    TRIPMATE_RETENTION_DAYS: "36500",
  };
}
