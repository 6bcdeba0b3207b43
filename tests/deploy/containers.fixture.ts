// Runs compose's services as plain processes. Each container has a loopback address of its own,
// so that ports stay as written, and a service's name in a URL becomes that address.
import { spawn, type ChildProcess } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdtempSync } from "node:fs";
import { dirname, join } from "node:path";
import { ensureRedisProgram } from "@tripmate/local-redis";
import { vi } from "vitest";
import { run } from "./checkout.fixture.ts";
import type { ComposeService } from "./compose.fixture.ts";
import { environmentOf, within, type Image } from "./image.fixture.ts";

const HEALTHY = { timeout: 300_000, interval: 500 };
const URL_HOST = /(?<=:\/\/)[a-z-]+(?=:\d)/;

/** How to start a process in a container. */
interface Place {
  options: { cwd: string; env: Record<string, string>; uid?: number; gid?: number };
  command: string[];
  healthcheck: string[];
}

interface Container extends Place {
  address: string;
  child: ChildProcess;
  exitCode: Promise<unknown>;
  output: string[];
}

/** As `docker compose exec` does. Gives stdout, and rejects if the command fails. */
export async function exec({ options }: Place, [program = "", ...args]: string[]) {
  return (await run(program, args, options)).stdout;
}

function start(place: Place, address: string): Container {
  const [program = "", ...args] = place.command;
  const child = spawn(program, args, { ...place.options, detached: true });
  const output: string[] = [];
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => output.push(text));
  }
  const exitCode = once(child, "close").then(([code]: unknown[]) => code);
  return { ...place, address, child, exitCode, output };
}

async function whenHealthy(container: Container): Promise<void> {
  const { child, output, healthcheck } = container;
  const isHealthy = async () => {
    if (child.exitCode !== null) throw new Error(`It ended:\n${output.join("")}`);
    // Asking sooner would only take the processor from the services that are starting.
    if (!/ready/i.test(output.join(""))) return false;
    return exec(container, healthcheck).then(Boolean, () => false);
  };
  await vi.waitUntil(isHealthy, HEALTHY);
}

interface ProjectOptions {
  services: Record<string, ComposeService>;
  scale: Record<string, number>;
  build: (target: string) => Promise<Image>;
  folder: string;
}

export function openProject({ services, scale, build, folder }: ProjectOptions) {
  const network = `127.${randomInt(1, 255)}`;
  const names = Object.keys(services);
  const addressOf = (name: string, copy = 0) => `${network}.${names.indexOf(name)}.${copy + 1}`;
  const containers: Container[] = [];
  const started = new Map<string, Promise<Container[]>>();

  function resolveHost(name: string): string {
    if (!names.includes(name)) throw new Error(`No service is named ${name}`);
    return addressOf(name);
  }

  async function placeOf(service: ComposeService, address: string): Promise<Place> {
    const tmp = mkdtempSync(join(folder, "tmp-"));
    chmodSync(tmp, 0o1777);
    const command = service.command ?? [];
    const ownCheck = service.healthcheck?.test.slice(1);
    if (!service.build) {
      const PATH = dirname(await ensureRedisProgram(process.env, console.error));
      return {
        options: { cwd: tmp, env: { PATH } },
        command: [...command, "--bind", address],
        healthcheck: ownCheck?.toSpliced(1, 0, "-h", address) ?? [],
      };
    }

    const image = await build(service.build.target);
    const env: Record<string, string> = { ...environmentOf(image), HOME: tmp, TMPDIR: tmp };
    // conda-forge's OpenSSL looks in the folder it was installed to, which this user cannot read.
    env["OPENSSL_CONF"] = "/dev/null";
    for (const [name, value] of Object.entries(service.environment)) {
      if (value !== null) env[name] = value.replace(URL_HOST, resolveHost);
    }
    // Only a service that would listen on every address can be reached at its own.
    if (env["TRIPMATE_HOST"] === "0.0.0.0") env["TRIPMATE_HOST"] = address;
    const [uid = 0, gid = 0] = image.user.split(":").map(Number);
    const user = process.getuid?.() === 0 ? { uid, gid } : {};
    return {
      options: { cwd: join(image.root, image.workdir), env, ...user },
      command: [...image.entrypoint, ...command],
      healthcheck: (ownCheck ?? image.healthcheck).map((word) => within(image, word)),
    };
  }

  async function startService(name: string): Promise<Container[]> {
    const service = services[name];
    if (!service) throw new Error(`No service is named ${name}`);
    await Promise.all(Object.keys(service.depends_on).map(up));
    const copies = Array.from({ length: scale[name] ?? 1 }, async (_, copy) => {
      const address = addressOf(name, copy);
      const container = start(await placeOf(service, address), address);
      containers.push(container);
      await whenHealthy(container);
      return container;
    });
    return Promise.all(copies);
  }

  /** A service's containers, once they and what they depend on are healthy. */
  function up(name: string): Promise<Container[]> {
    const copies = started.get(name) ?? startService(name);
    started.set(name, copies);
    return copies;
  }

  async function kill(): Promise<void> {
    for (const { child } of containers) {
      const isRunning = child.exitCode === null && child.signalCode === null;
      if (child.pid && isRunning) process.kill(-child.pid, "SIGKILL");
    }
    await Promise.allSettled(containers.map(({ exitCode }) => exitCode));
  }
  return { up, kill };
}
