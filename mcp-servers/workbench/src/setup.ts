import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Env } from "@tripmate/platform";
import {
  condaForgeInstallers,
  findProgram,
  runCommand,
  type Command,
} from "@tripmate/platform/programs";
import { lock } from "proper-lockfile";
import {
  ASSETS,
  Installation,
  readInstallation,
  REQUIREMENTS,
  saveInstallation,
} from "./installation.ts";
import { readWorkbenchSettings } from "./settings.ts";

type Say = (message: string) => void;

const PYTHON_VERSIONS = ">=3.11,<3.15";
const WAIT_FOR_LOCK = { retries: 600, factor: 1, minTimeout: 1000 };
const PROGRAMS = [
  { program: "uv", condaPackage: "uv", byHand: "pipx install uv" },
  { program: "bwrap", condaPackage: "bubblewrap", byHand: "sudo apt-get install bubblewrap" },
];

async function ensurePrograms(
  folder: string,
  env: Env,
  say: Say,
): Promise<{ uv: string; bwrap: string }> {
  const prefix = join(folder, "programs");
  const find = (program: string) => findProgram([program], env, [join(prefix, "bin")]);
  const missing = () => PROGRAMS.filter(({ program }) => !find(program));
  // Creating the prefix empties it, so it must get all that the PATH lacks.
  const wanted = PROGRAMS.filter(({ program }) => !findProgram([program], env));
  const packages = wanted.map(({ condaPackage }) => condaPackage);

  for (const command of condaForgeInstallers(prefix, packages)) {
    if (missing().length === 0 || !findProgram([command[0]], env)) continue;
    say(`Installing what is missing with: ${command.join(" ")}`);
    await runCommand(command, env);
  }

  const [uv, bwrap] = [find("uv"), find("bwrap")];
  if (uv && bwrap) return { uv, bwrap };
  const names = missing().map(({ condaPackage }) => condaPackage);
  const commands = missing().map(({ byHand }) => `\`${byHand}\``);
  throw new Error(
    `The workbench needs ${names.join(" and ")}. Run ${commands.join(" and ")}, then try again.`,
  );
}

async function install(folder: string, env: Env, say: Say): Promise<Installation> {
  const { uv, bwrap } = await ensurePrograms(folder, env, say);
  const venv = join(folder, "python");
  const python = join(venv, "bin/python");
  const fonts = join(folder, "matplotlib");
  say(`Installing Python's packages into ${venv}`);
  for (const stale of [venv, fonts]) await rm(stale, { recursive: true, force: true });

  const commands: Command[] = [
    [uv, "venv", "--quiet", "--no-project", "--python", PYTHON_VERSIONS, venv],
    [uv, "pip", "sync", "--only-binary", ":all:", "--python", python, REQUIREMENTS],
  ];
  for (const command of commands) {
    if (!(await runCommand(command, env))) throw new Error(`This failed: ${command.join(" ")}`);
  }

  // The sandbox sees none of the system's fonts, so the cache must not list them.
  const { stdout } = await promisify(execFile)(python, ["-I", join(ASSETS, "prepare.py")], {
    env: { MPLCONFIGDIR: fonts, MPL_IGNORE_SYSTEM_FONTS: "1" },
  });
  const paths = Installation.omit({ bwrap: true, fontCache: true }).parse(JSON.parse(stdout));
  const cacheName = (await readdir(fonts)).find((name) => name.endsWith(".json"));
  if (!cacheName) throw new Error(`matplotlib left no font cache in ${fonts}`);
  return { ...paths, bwrap, fontCache: join(fonts, cacheName) };
}

/** Prepares the Python environment unless it is in place, and gives its folder. */
export async function setUpWorkbench(env: Env, say: Say): Promise<string> {
  if (process.platform !== "linux") {
    throw new Error("The workbench's sandbox needs Linux. See docs/workbench.md for containers.");
  }
  const { folder } = readWorkbenchSettings(env);
  await mkdir(folder, { recursive: true });
  const lockfilePath = join(folder, "setup.lock");
  const release = await lock(folder, { lockfilePath, stale: 30_000, retries: WAIT_FOR_LOCK });
  try {
    const present = readInstallation(folder);
    const isWhole = present && Object.values(present).every((path) => existsSync(path));
    if (!isWhole) await saveInstallation(folder, await install(folder, env, say));
    return folder;
  } finally {
    await release();
  }
}
