import { join } from "node:path";
import type { Env } from "@tripmate/platform";
import {
  cacheFolder,
  condaForgeInstallers,
  findProgram,
  runCommand,
  type Command,
} from "@tripmate/platform/programs";

const SERVERS = ["redis-server", "valkey-server"];

interface Installer {
  readonly commands: readonly Command[];
  readonly needsRoot?: boolean;
}

/** In order of preference: those that need no root come first. */
function installers(folder: string): Installer[] {
  return [
    ...condaForgeInstallers(folder, ["redis-server"]).map((command) => ({ commands: [command] })),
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

async function runAll(commands: readonly Command[], env: Env): Promise<void> {
  for (const command of commands) {
    if (!(await runCommand(command, env))) return;
  }
}

/** The path of redis-server or valkey-server. If there is none, says so and installs one. */
export async function ensureRedisProgram(
  env: Env,
  say: (message: string) => void,
): Promise<string> {
  const folder = cacheFolder("redis", env);
  const find = () => findProgram(SERVERS, env, [join(folder, "bin")]);
  const present = find();
  if (present) return present;

  for (const { commands, needsRoot } of installers(folder)) {
    const available = commands.every(([program]) => findProgram([program], env));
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
