import { once } from "node:events";
import { watch } from "node:fs";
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
const Advertised = z.object({
  url: z.url(),
  key: z.string(),
  pid: z.int().positive(),
  settings: z.record(z.string(), z.string()).default({}),
});
/** What a worker must have in common with the fleet that it joins. */
const SHARED_SETTING =
  /^(REDIS_URL|TRIPMATE_(PREFIX|OFFLINE|DATABASE_URL|(AGENT_WAIT|ARCHIVE_AFTER)_SECONDS|MCP_\w+_URL))$/;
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
export async function advertiseFleet(dataDir: string, access: FleetAccess, env: Env) {
  const shared = Object.entries(env).filter(([name]) => SHARED_SETTING.test(name));
  const advert = { ...access, pid: process.pid, settings: Object.fromEntries(shared) };
  await writePrivateFile(dataDir, FLEET_FILE, JSON.stringify(advert));
  return () => rm(join(dataDir, FLEET_FILE), { force: true });
}

/** Null if there is none. A killed fleet leaves its file behind. */
async function readAdvert(dataDir: string) {
  try {
    const advert = Advertised.parse(JSON.parse(await readFile(join(dataDir, FLEET_FILE), "utf8")));
    process.kill(advert.pid, 0);
    await fetch(advert.url, { method: "HEAD", signal: AbortSignal.timeout(PROBE_MS) });
    return advert;
  } catch {
    return null;
  }
}

/** The fleet that `tripmate up` is running on `dataDir`. */
export async function findRunningFleet(dataDir: string): Promise<FleetAccess | undefined> {
  const advert = await readAdvert(dataDir);
  return advert ? { url: advert.url, key: advert.key } : undefined;
}

/**
 * The settings with which a worker joins that fleet. They hold only until `stopped` resolves, since
 * the next fleet's MCP servers have other ports.
 */
export async function joinRunningFleet(dataDir: string) {
  const advert = await readAdvert(dataDir);
  if (!advert) return null;
  const watcher = watch(join(dataDir, FLEET_FILE), { persistent: false });
  return { settings: advert.settings, stopped: once(watcher, "change") };
}
