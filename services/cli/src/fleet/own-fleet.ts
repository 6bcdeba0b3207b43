import { setFlagsFromString } from "node:v8";
import { createLogger, type Env, type Service } from "@tripmate/platform";
import { startProcess, type RunningProcess } from "@tripmate/platform/process";
import { openToolbox } from "@tripmate/tools";
import { z } from "zod";
import { loadAgentFiles, servicesOf } from "../agent-files.ts";
import { mcpServerScript } from "../installation.ts";
import { SERVICES } from "../registry.ts";
import { chooseAddresses } from "./addresses.ts";
import { unregisterStopped } from "./agents.ts";
import { dataDirOf, type FleetAccess } from "./data-dir.ts";
import { localKey } from "./local-key.ts";
import { NO_OPTIMIZING } from "./quick-start.ts";
import { provideRedis } from "./redis.ts";

/** Someone is waiting at the prompt, and a step that is cut short runs again on the next start. */
const STOP_MS = 2_000;

/** The ports and addresses that were set are for `up` and `serve`, which may be running. */
const UNANNOUNCED: Env = {
  TRIPMATE_HOST: undefined,
  TRIPMATE_PORT: "0",
  TRIPMATE_APPROVAL_PORT: "0",
  TRIPMATE_APPROVAL_URL: undefined,
  TRIPMATE_OPS_PORT: undefined,
};

/** The atlas and the guide are processes of their own, so they can start while the services load. */
const startSources: Service = (host) => {
  host.shared(openToolbox).warm(["find_places", "find_sights"]);
  return Promise.resolve({});
};

function loadedOnStart(without: readonly string[]): Record<string, Service> {
  const wanted = Object.entries(SERVICES).filter(([name]) => !without.includes(name));
  return Object.fromEntries(
    wanted.map(([name, { load }]): [string, Service] => [
      name,
      async (host) => (await load()).service(host),
    ]),
  );
}

export interface OwnFleetOptions {
  /** The services to leave out. */
  readonly without?: readonly string[];
  readonly agentFiles?: readonly string[] | undefined;
}

/** Serves the fleet in this process, for the length of one command. */
export async function startOwnFleet(
  settings: Env,
  { without = ["assistant"], agentFiles = [] }: OwnFleetOptions,
): Promise<FleetAccess & { close(): Promise<void> }> {
  // One command parses too little to repay the compiling of parsers.
  z.config({ jitless: true });
  const quiet = { ...settings, TRIPMATE_LOG_LEVEL: settings["TRIPMATE_LOG_LEVEL"] || "error" };
  const log = createLogger(quiet);
  const agents = await loadAgentFiles(agentFiles);
  const redis = await provideRedis(settings);
  let running: RunningProcess | undefined;
  const close = async () => {
    await running?.stop(STOP_MS);
    if (agents.length > 0) {
      await unregisterStopped(agents.flat(), { ...quiet, REDIS_URL: redis.url });
    }
    await redis.close();
  };

  try {
    const addresses = await chooseAddresses({ ...settings, ...UNANNOUNCED });
    const env = { ...quiet, ...UNANNOUNCED, ...addresses.env, REDIS_URL: redis.url };
    running = await startProcess(
      { startSources, ...loadedOnStart(without), ...servicesOf(agents) },
      { env, log, mcpServerScript, mcpServerFlags: NO_OPTIMIZING },
    );
    // One command reads too little to repay optimizing the guard's and the reader's expressions.
    setFlagsFromString("--no-regexp-optimization");
    const key = await localKey(running.store, dataDirOf(settings));
    return { url: addresses.gatewayUrl, key, close };
  } catch (error) {
    await close();
    throw error;
  }
}
