import { readSettings, setting, SettingError, type Env } from "@tripmate/platform";
import { z } from "zod";
import { UsageError } from "../exit.ts";
import { dataDirOf, findRunningFleet, type FleetAccess } from "./data-dir.ts";
import type { OwnFleetOptions } from "./own-fleet.ts";
import { startQuickly } from "./quick-start.ts";

export const RemoteSettings = z.object({
  TRIPMATE_URL: setting.httpUrl.optional(),
  TRIPMATE_API_KEY: setting.apiKey.optional(),
});

export const isRemote = (env: Env): boolean => Boolean(env["TRIPMATE_URL"]?.trim());

/** An agent that is registered there would be offered to every tenant's runs. */
async function hasFleetOnRedis(env: Env): Promise<boolean> {
  if (!env["REDIS_URL"]?.trim()) return false;
  const [{ withStore }, { enginesIn }] = await Promise.all([
    import("./redis.ts"),
    import("./operate.ts"),
  ]);
  const supervisors = await withStore(env, (store, log) =>
    enginesIn(store, env, log).trips.countWorkers("supervisor"),
  );
  return supervisors > 0;
}

async function loadOwnFleet(settings: Env, options: OwnFleetOptions) {
  const env = startQuickly(settings);
  const { startOwnFleet } = await import("./own-fleet.ts");
  return startOwnFleet(env, options);
}

/** The fleet that was named, or else the running `up`, or else one served in this process. */
export async function reachFleet(
  env: Env,
  options: OwnFleetOptions = {},
): Promise<FleetAccess & { close?(): Promise<void> }> {
  const { TRIPMATE_URL: url, TRIPMATE_API_KEY: key } = readSettings(RemoteSettings, env);
  const running = url ? undefined : await findRunningFleet(dataDirOf(env));
  const [agentFile] = options.agentFiles ?? [];
  if (agentFile && (url ?? running ?? (await hasFleetOnRedis(env)))) {
    throw new UsageError(
      `--agent cannot add to a fleet that is running. Use \`tripmate serve ${agentFile}\` for that.`,
    );
  }
  if (url) {
    if (!key) throw new SettingError("TRIPMATE_API_KEY", "must be set along with TRIPMATE_URL");
    return { url, key };
  }
  const local = running ?? (await loadOwnFleet(env, options));
  return { ...local, key: key ?? local.key };
}
