import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TripMateClient } from "@tripmate/client";
import type { KeyRequest } from "@tripmate/contracts";
import { createKeyStore } from "@tripmate/http/keys";
import { createLogger, type Env, type Store } from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { startChosenRedis } from "@tripmate/testing/redis-cluster";
import type { TestRedis } from "@tripmate/testing/redis-server";
import { cleanEnv, runCli, type CliResult } from "./cli.ts";
import { FleetProcess } from "./fleet-process.ts";
import { freeApiPorts, layOutMcpServers, layOutServices, type LayoutOptions } from "./layout.ts";
import { Logs } from "./logs.ts";

export interface FleetOptions extends LayoutOptions {
  /** Settings for every process. TRIPMATE_OFFLINE is on unless this says otherwise. */
  readonly env?: Env;
  readonly redisArgs?: readonly string[];
  /** A Redis to use, such as a cluster, in place of a new one. The fleet closes it. */
  readonly redis?: TestRedis;
  /** Another build's command line, to run the fleet's processes with. */
  readonly program?: string;
}

/** Real processes of the built CLI over a real Redis, all on loopback. */
export interface Fleet {
  /** The gateway. */
  readonly url: string;
  /** An admin key of the tenant "acme", and a client that uses it. */
  readonly key: string;
  readonly client: TripMateClient;
  readonly env: Env;
  readonly redis: TestRedis;
  readonly store: Store;
  readonly logs: Logs;
  readonly processes: readonly FleetProcess[];
  /** The process that runs a service, or "mcp-NAME". */
  service(name: string, copy?: number): FleetProcess;
  /** Adds a process that runs `tripmate serve ARGS`, and resolves once it is ready. */
  serve(args: readonly string[], env?: Env): Promise<FleetProcess>;
  /** What is left out is as for `key`. */
  createKey(holder?: Partial<KeyRequest>): Promise<string>;
  clientFor(holder?: Partial<KeyRequest>): Promise<TripMateClient>;
  /** Runs `tripmate ARGS`, pointed at this fleet. */
  cli(args: readonly string[], options?: { input?: string; env?: Env }): Promise<CliResult>;
  /** Starts every process that is not running. Redis has its own controls. */
  start(): Promise<void>;
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** Kills everything and deletes the data. */
  close(): Promise<void>;
}

export async function startFleet(options: FleetOptions = {}): Promise<Fleet> {
  const cwd = await mkdtemp(join(tmpdir(), "tripmate-test-fleet-"));
  const redis = options.redis ?? (await startChosenRedis({ args: options.redisArgs ?? [] }));
  const ports = await freeApiPorts();
  const url = `http://127.0.0.1:${ports.TRIPMATE_PORT}`;
  const env = cleanEnv({
    ...ports,
    REDIS_URL: redis.url,
    TRIPMATE_PUBLIC_URL: url,
    TRIPMATE_APPROVAL_URL: `http://127.0.0.1:${ports.TRIPMATE_APPROVAL_PORT}`,
    TRIPMATE_OPS_PORT: "0",
    TRIPMATE_DATA_DIR: cwd,
    ...options.env,
  });

  const logs = new Logs();
  const base = { cwd, env, onLog: logs.add, program: options.program };
  const mcp = await layOutMcpServers(options, base);
  const services = await layOutServices(options, { ...base, env: { ...env, ...mcp.urls } });
  const processes = [...mcp.processes, ...services];

  const store = await openStore(env, createLogger({ TRIPMATE_LOG_LEVEL: "silent" }));
  const keys = createKeyStore(store);
  const createKey: Fleet["createKey"] = async (holder) =>
    (await keys.create({ tenant: "acme", role: "admin", name: "tests", ...holder })).key;
  const key = await createKey();

  const fleet: Fleet = {
    url,
    key,
    env,
    redis,
    store,
    logs,
    processes,
    createKey,
    client: new TripMateClient({ url, apiKey: key }),
    clientFor: async (holder) => new TripMateClient({ url, apiKey: await createKey(holder) }),
    service(name, copy = 0) {
      const found = processes.filter(({ names }) => names.includes(name))[copy];
      if (!found) throw new Error(`This fleet has no copy ${copy} of ${name}`);
      return found;
    },
    async serve(args, more) {
      const added = new FleetProcess(args, ["serve", ...args], {
        ...base,
        env: { ...env, ...mcp.urls, ...more },
      });
      await added.start();
      services.push(added);
      processes.push(added);
      return added;
    },
    cli(args, { input = "", env: more } = {}) {
      const access = { TRIPMATE_URL: url, TRIPMATE_API_KEY: key };
      return runCli(args, { cwd, input, env: { ...env, ...access, ...more } });
    },
    async start() {
      for (const stage of [mcp.processes, services]) {
        await Promise.all(stage.map((each) => each.start()));
      }
    },
    async stop(signal) {
      for (const stage of [services, mcp.processes]) {
        await Promise.all(stage.map((each) => each.stop(signal)));
      }
    },
    async close() {
      await fleet.stop("SIGKILL");
      store.close();
      await redis.close();
      await rm(cwd, { recursive: true, force: true });
    },
  };

  await fleet.start().catch(async (error: unknown) => {
    await fleet.close();
    throw error;
  });
  return fleet;
}
