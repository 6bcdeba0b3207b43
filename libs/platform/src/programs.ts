// Finding and installing the programs that TripMate runs beside Node.
import { spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import type { Env } from "./settings.ts";

export type Command = readonly [program: string, ...args: string[]];

/** TripMate's folder of that name in the user's cache. */
export function cacheFolder(name: string, env: Env): string {
  const cache = env["XDG_CACHE_HOME"] || join(env["HOME"] ?? homedir(), ".cache");
  return join(cache, "tripmate", name);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of the first of these programs on the PATH, or else in the other folders. */
export function findProgram(
  programs: readonly string[],
  env: Env,
  otherFolders: readonly string[] = [],
): string | undefined {
  const folders = [...(env["PATH"]?.split(delimiter) ?? []), ...otherFolders].filter(Boolean);
  return folders.flatMap((folder) => programs.map((name) => join(folder, name))).find(isExecutable);
}

/** Commands that each install the packages into the folder, in order of preference. */
export function condaForgeInstallers(folder: string, packages: readonly string[]): Command[] {
  const args = ["create", "-qy", "-p", folder, "--override-channels", "-c", "conda-forge"];
  return ["micromamba", "mamba", "conda"].map((program) => [program, ...args, ...packages]);
}

/** Says whether it succeeded. Output goes to stderr, since stdout belongs to the CLI's results. */
export function runCommand([program, ...args]: Command, env: Env): Promise<boolean> {
  return new Promise((resolve) => {
    spawn(program, args, { env, stdio: ["ignore", 2, 2] })
      .once("error", () => resolve(false))
      .once("exit", (code) => resolve(code === 0));
  });
}
