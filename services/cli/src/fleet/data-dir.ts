import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { readSettings, type Env } from "@tripmate/platform";
import { z } from "zod";

const DataSettings = z.object({
  TRIPMATE_DATA_DIR: z.string().optional(),
  XDG_DATA_HOME: z.string().default(join(homedir(), ".local/share")),
});

export interface FleetAccess {
  readonly url: string;
  readonly key: string;
}

const FLEET_FILE = "fleet.json";
const Advertised = z.object({ url: z.url(), key: z.string(), pid: z.int().positive() });
const PROBE_MS = 5_000;

export function dataDirOf(env: Env): string {
  const { TRIPMATE_DATA_DIR, XDG_DATA_HOME } = readSettings(DataSettings, env);
  // No shell expands the "~" of a value in .env.
  const named = TRIPMATE_DATA_DIR?.replace(/^~(?=\/|$)/, homedir);
  return resolve(named ?? join(XDG_DATA_HOME, "tripmate"));
}

export async function writePrivateFile(dataDir: string, name: string, text: string): Promise<void> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await writeFile(join(dataDir, name), text, { mode: 0o600 });
}

/** Tells this user's other commands where the fleet is. Returns the function that takes it back. */
export async function advertiseFleet(dataDir: string, access: FleetAccess) {
  await writePrivateFile(dataDir, FLEET_FILE, JSON.stringify({ ...access, pid: process.pid }));
  return () => rm(join(dataDir, FLEET_FILE), { force: true });
}

/** The fleet that `tripmate up` is running on `dataDir`. A killed one leaves its file behind. */
export async function findRunningFleet(dataDir: string): Promise<FleetAccess | undefined> {
  try {
    const text = await readFile(join(dataDir, FLEET_FILE), "utf8");
    const { pid, ...access } = Advertised.parse(JSON.parse(text));
    process.kill(pid, 0);
    await fetch(access.url, { method: "HEAD", signal: AbortSignal.timeout(PROBE_MS) });
    return access;
  } catch {
    return undefined;
  }
}
