import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ensureRedisProgram } from "@tripmate/local-redis";
import { freePort } from "@tripmate/platform/ports";

/** One Sentinel, which calls the primary "main". Resolves once it knows of a replica. */
export async function startSentinel(primaryPort: string, password: string) {
  const folder = await mkdtemp(join(tmpdir(), "tripmate-sentinel-"));
  const port = await freePort();
  const file = join(folder, "sentinel.conf");
  const settings = [
    "bind 127.0.0.1",
    `port ${port}`,
    `requirepass ${password}`,
    `sentinel monitor main 127.0.0.1 ${primaryPort} 1`,
    "sentinel down-after-milliseconds main 3000",
    "sentinel failover-timeout main 10000",
  ];
  await writeFile(file, settings.join("\n"));
  const program = await ensureRedisProgram(process.env, console.error);
  const child = spawn(program, [file, "--sentinel"], { cwd: folder, env: { LC_ALL: "C" } });
  const exited = once(child, "exit");
  for await (const line of createInterface(child.stdout)) if (line.includes("+slave")) break;
  child.stdout.resume();

  return {
    address: `127.0.0.1:${port}`,
    async close() {
      child.kill("SIGKILL");
      await exited;
      await rm(folder, { recursive: true });
    },
  };
}
