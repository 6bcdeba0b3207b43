import { delimiter, join } from "node:path";
import {
  cacheFolder,
  condaForgeInstallers,
  findProgram,
  runCommand,
} from "@tripmate/platform/programs";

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
  const prefix = cacheFolder(name, process.env);
  const PATH = [join(prefix, "bin"), process.env["PATH"] ?? ""].join(delimiter);
  const isFound = (program: string) => findProgram([program], { PATH }) !== undefined;
  if (programs.every(isFound)) return PATH;

  const installer = condaForgeInstallers(prefix, packages).find(([program]) => isFound(program));
  if (installer) {
    console.error(`Installing ${packages.join(" and ")} from conda-forge into ${prefix}`);
    if (await runCommand(installer, process.env)) return PATH;
  }
  throw new Error(`This test needs ${programs.join(" and ")}, or micromamba to install them.`);
}
