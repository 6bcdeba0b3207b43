import { z } from "zod";
import { readSettings, setting, type Env } from "./settings.ts";

const Settings = z.object({
  TRIPMATE_PUBLIC_URL: setting.httpUrl.optional(),
  TRIPMATE_PORT: setting.port.default(8080),
});

/** The base of every link that the fleet gives out. */
export function readPublicUrl(env: Env): string {
  const settings = readSettings(Settings, env);
  return settings.TRIPMATE_PUBLIC_URL ?? `http://127.0.0.1:${settings.TRIPMATE_PORT}`;
}

/** The path under which a proxy serves the fleet, such as "/travel". Empty at the root. */
export function readPublicPath(env: Env): string {
  return new URL(readPublicUrl(env)).pathname.replace(/\/+$/, "");
}
