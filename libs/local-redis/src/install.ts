import { spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import type { Env } from "@tripmate/platform";

const SERVERS = ["redis-server", "valkey-server"];

type Command = readonly [program: string, ...args: string[]];

interface Installer {
  readonly commands: readonly Command[];
  readonly needsRoot?: boolean;
}

function installFolder(env: Env): string {
  return join(env["XDG_CACHE_HOME"] || join(env["HOME"] ?? homedir(), ".cache"), "tripmate/redis");
}

/** In order of preference: those that need no root come first. */
function installers(folder: string): Installer[] {
  const fromCondaForge = (program: string): Installer => ({
    commands: [
      [
        program,
        "create",
        "-qy",
        "-p",
        folder,
        "--override-channels",
        "-c",
        "conda-forge",
        "redis-server",
      ],
    ],
  });
  return [
    ...["micromamba", "mamba", "conda"].map(fromCondaForge),
    { commands: [["brew", "install", "redis"]] },
    {
      commands: [
        ["apt-get", "update"],
        ["apt-get", "install", "-y", "redis-server"],
      ],
      needsRoot: true,
    },
  ];
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function locate(programs: string[], env: Env, otherFolders: string[] = []): string | undefined {
  const folders = [...(env["PATH"]?.split(delimiter) ?? []), ...otherFolders].filter(Boolean);
  return folders.flatMap((folder) => programs.map((name) => join(folder, name))).find(isExecutable);
}

/** Output goes to stderr, since stdout belongs to the CLI's results. */
async function runAll(commands: readonly Command[], env: Env): Promise<void> {
  for (const [program, ...args] of commands) {
    const succeeded = await new Promise<boolean>((resolve) => {
      spawn(program, args, { env, stdio: ["ignore", 2, 2] })
        .once("error", () => resolve(false))
        .once("exit", (code) => resolve(code === 0));
    });
    if (!succeeded) return;
  }
}

/** The path of redis-server or valkey-server. If there is none, says so and installs one. */
export async function ensureRedisProgram(
  env: Env,
  say: (message: string) => void,
): Promise<string> {
  const folder = installFolder(env);
  const find = () => locate(SERVERS, env, [join(folder, "bin")]);
  const present = find();
  if (present) return present;

  for (const { commands, needsRoot } of installers(folder)) {
    const available = commands.every(([program]) => locate([program], env));
    if (!available || (needsRoot && process.getuid?.() !== 0)) continue;
    const shown = commands.map((command) => command.join(" ")).join(" && ");
    say(`Redis is not installed. Installing it with: ${shown}`);
    await runAll(commands, env);
    const installed = find();
    if (installed) return installed;
  }

  const command =
    process.platform === "darwin" ? "brew install redis" : "sudo apt-get install redis-server";
  throw new Error(`TripMate needs Redis. Install it with \`${command}\`, or set REDIS_URL.`);
}
