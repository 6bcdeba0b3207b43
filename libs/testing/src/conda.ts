import { delimiter, join } from "node:path";
import {
  cacheFolder,
  condaForgeInstallers,
  findProgram,
  runCommand,
} from "@tripmate/platform/programs";

interface CondaTools {
  /** Names the environment's folder. */
  name: string;
  /** What to install, such as `["uv", "python=3.13"]`. */
  packages: string[];
  /** The programs that must then be found. */
  programs: string[];
}

async function install(prefix: string, { packages, programs }: CondaTools): Promise<void> {
  const installer = condaForgeInstallers(prefix, packages).find(([program]) =>
    findProgram([program], process.env),
  );
  if (installer) {
    console.error(`Installing ${packages.join(" and ")} from conda-forge into ${prefix}`);
    if (await runCommand(installer, process.env)) return;
  }
  throw new Error(`This test needs ${programs.join(" and ")}, or micromamba to install them.`);
}

/** A folder with conda-forge's own builds in `bin`, for when those on the PATH will not do. */
export async function condaPrefix(tools: CondaTools): Promise<string> {
  const prefix = cacheFolder(tools.name, process.env);
  const isFound = (program: string) => findProgram([program], { PATH: join(prefix, "bin") });
  if (!tools.programs.every(isFound)) await install(prefix, tools);
  return prefix;
}

/** A PATH that has the programs. Missing ones come from conda-forge, into the user's cache. */
export async function pathWith(tools: CondaTools): Promise<string> {
  const prefix = cacheFolder(tools.name, process.env);
  const PATH = [join(prefix, "bin"), process.env["PATH"] ?? ""].join(delimiter);
  const isFound = (program: string) => findProgram([program], { PATH });
  if (!tools.programs.every(isFound)) await install(prefix, tools);
  return PATH;
}
