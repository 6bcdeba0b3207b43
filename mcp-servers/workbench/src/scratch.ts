import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check, lock } from "proper-lockfile";

const PREFIX = "tripmate-attachments-";
/** A server touches its lock well within this time, for as long as it lives. */
const STALE_MS = 600_000;

const lockOf = (folder: string) => ({ lockfilePath: join(folder, "lock"), stale: STALE_MS });

/** Removes users' files that a killed server left behind. Other users' folders fail, and stay. */
async function sweep(): Promise<void> {
  const names = readdirSync(tmpdir()).filter((name) => name.startsWith(PREFIX));
  await Promise.allSettled(
    names.map(async (name) => {
      const folder = join(tmpdir(), name);
      const wasLocked = readdirSync(folder).includes("lock");
      if (wasLocked && !(await check(folder, lockOf(folder))))
        await rm(folder, { recursive: true });
    }),
  );
}

/** A private temporary folder that lasts as long as this process. */
export async function makeScratchFolder(): Promise<string> {
  await sweep();
  const folder = mkdtempSync(join(tmpdir(), PREFIX));
  // A machine that slept misses its updates, which is no reason to stop serving.
  await lock(folder, { ...lockOf(folder), onCompromised: () => undefined });
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
