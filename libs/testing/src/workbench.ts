import { fileURLToPath } from "node:url";
import type { Env } from "@tripmate/platform";
import { cacheFolder, runCommand } from "@tripmate/platform/programs";

const BUILT_CLI = fileURLToPath(new URL("../../../dist/js/tripmate.js", import.meta.url));

/** Runs `tripmate workbench setup`, which is slow only once. Gives the settings that find it. */
export async function prepareWorkbench(): Promise<Env & { TRIPMATE_WORKBENCH_DIR: string }> {
  const folder = process.env["TRIPMATE_WORKBENCH_DIR"] || cacheFolder("workbench", process.env);
  const settings = { TRIPMATE_WORKBENCH_DIR: folder };
  const env = { ...process.env, ...settings };
  if (await runCommand([process.execPath, BUILT_CLI, "workbench", "setup"], env)) return settings;
  throw new Error("`tripmate workbench setup` failed. Its output above says why.");
}
