import { rmSync } from "node:fs";
import { lstat, mkdtemp, readdir, rm, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PREFIX = "tripmate-attachments-";
const TOUCH_MS = 30_000;
/** Only the folder of a dead server goes untouched for this long. */
const STALE_MS = 600_000;

/** Removes users' files that a killed server left behind. Other accounts' folders fail, and stay. */
async function sweep(): Promise<void> {
  const names = (await readdir(tmpdir())).filter((name) => name.startsWith(PREFIX));
  await Promise.allSettled(
    names.map(async (name) => {
      const folder = join(tmpdir(), name);
      const { mtimeMs } = await lstat(folder);
      if (Date.now() - mtimeMs > STALE_MS) await rm(folder, { recursive: true });
    }),
  );
}

/** A private temporary folder that lasts as long as this process. */
export async function makeScratchFolder(): Promise<string> {
  await sweep();
  const folder = await mkdtemp(join(tmpdir(), PREFIX));
  const touch = () => utimes(folder, new Date(), new Date()).catch(() => undefined);
  setInterval(() => void touch(), TOUCH_MS).unref();
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
