import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export interface CondaTools {
  /** Names the environment's folder. */
  name: string;
  /** What to install, such as `["uv", "python=3.13"]`. */
  packages: string[];
  /** The programs that must then be found. */
  programs: string[];
}

/** A PATH that has the programs. Missing ones come from conda-forge, into the user's cache. */
export async function pathWith({ name, packages, programs }: CondaTools): Promise<string> {
  const cache = process.env["XDG_CACHE_HOME"] || join(homedir(), ".cache");
  const prefix = join(cache, "tripmate", name);
  const folders = [join(prefix, "bin"), ...(process.env["PATH"]?.split(delimiter) ?? [])];
  const isFound = (program: string) => folders.some((folder) => existsSync(join(folder, program)));

  if (!programs.every(isFound)) {
    if (!isFound("micromamba")) {
      throw new Error(`This test needs ${programs.join(" and ")}, or micromamba to install them.`);
    }
    console.error(`Installing ${packages.join(" and ")} from conda-forge into ${prefix}`);
    const channel = ["--override-channels", "-c", "conda-forge"];
    await promisify(execFile)("micromamba", [
      "create",
      "-qy",
      "-p",
      prefix,
      ...channel,
      ...packages,
    ]);
  }
  return folders.join(delimiter);
}
