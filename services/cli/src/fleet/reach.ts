import { readSettings, setting, SettingError, type Env } from "@tripmate/platform";
import { z } from "zod";
import { dataDirOf, findRunningFleet, type FleetAccess } from "./data-dir.ts";

export const RemoteSettings = z.object({
  TRIPMATE_URL: setting.httpUrl.optional(),
  TRIPMATE_API_KEY: setting.apiKey.optional(),
});

export const isRemote = (env: Env): boolean => Boolean(env["TRIPMATE_URL"]?.trim());

/** The fleet that was named, or else the running `up`, or else one served in this process. */
export async function reachFleet(
  env: Env,
  { without = ["assistant"] }: { without?: readonly string[] } = {},
): Promise<FleetAccess & { close?(): Promise<void> }> {
  const { TRIPMATE_URL: url, TRIPMATE_API_KEY: key } = readSettings(RemoteSettings, env);
  if (url) {
    if (!key) throw new SettingError("TRIPMATE_API_KEY", "must be set along with TRIPMATE_URL");
    return { url, key };
  }
  const local =
    (await findRunningFleet(dataDirOf(env))) ??
    (await (await import("./own-fleet.ts")).startOwnFleet(env, without));
  return { ...local, key: key ?? local.key };
}
