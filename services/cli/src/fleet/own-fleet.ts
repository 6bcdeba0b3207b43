import { createLogger, type Env } from "@tripmate/platform";
import { startProcess, type RunningProcess } from "@tripmate/platform/process";
import { mcpServerScript } from "../installation.ts";
import { loadServices, SERVICE_NAMES } from "../registry.ts";
import { chooseAddresses } from "./addresses.ts";
import { dataDirOf, type FleetAccess } from "./data-dir.ts";
import { localKey } from "./local-key.ts";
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

/** Serves every service but those in `without` in this process, for the length of one command. */
export async function startOwnFleet(
  settings: Env,
  without: readonly string[],
): Promise<FleetAccess & { close(): Promise<void> }> {
  const quiet = { ...settings, TRIPMATE_LOG_LEVEL: settings["TRIPMATE_LOG_LEVEL"] || "error" };
  const log = createLogger(quiet);
  const redis = await provideRedis(settings);
  let running: RunningProcess | undefined;
  const close = async () => {
    await running?.stop(STOP_MS);
    await redis.close();
  };

  try {
    const services = await loadServices(SERVICE_NAMES.filter((name) => !without.includes(name)));
    const addresses = await chooseAddresses({ ...settings, ...UNANNOUNCED });
    const env = { ...quiet, ...UNANNOUNCED, ...addresses.env, REDIS_URL: redis.url };
    running = await startProcess(services, { env, log, mcpServerScript });
    const key = await localKey(running.store, dataDirOf(settings));
    return { url: addresses.gatewayUrl, key, close };
  } catch (error) {
    await close();
    throw error;
  }
}
