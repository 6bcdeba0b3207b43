// Which of our own adapters are on. Workers and the adapters' server read the same settings.
import { ADAPTER_NAMES, type SearchName, type Source } from "@tripmate/contracts";
import { readSettings, setting, type Env } from "@tripmate/platform/settings";
import { z } from "zod";

/** The server that holds our adapters. */
export const ADAPTER_SERVER = "suppliers";

// Not `setting.httpUrl`, which would strip a final slash that a server may need.
const url = setting.httpUrl.in.optional();

const Settings = z.object({
  TRIPMATE_OFFLINE: setting.flag,
  TRIPMATE_KIWI: setting.flag,
  TRIPMATE_TRIVAGO: setting.flag,
  TRIPMATE_OVERPASS: setting.flag,
  KIWI_MCP_URL: url,
  TRIVAGO_MCP_URL: url,
  OVERPASS_URL: url,
});

export const ADAPTER_SOURCES: Record<SearchName, Source> = {
  search_journeys: { kind: "live", name: ADAPTER_NAMES.kiwi, url: "https://www.kiwi.com" },
  search_stays: { kind: "live", name: ADAPTER_NAMES.trivago, url: "https://www.trivago.com" },
  search_places: {
    kind: "live",
    name: ADAPTER_NAMES.osm,
    url: "https://www.openstreetmap.org/copyright",
  },
};

/** Where each search's adapter asks, if it is on. A URL that is set turns it on, even offline. */
export function adapterUrls(env: Env): Record<SearchName, string | undefined> {
  const settings = readSettings(Settings, env);
  const usual = (isOn: boolean, address: string) =>
    isOn && !settings.TRIPMATE_OFFLINE ? address : undefined;
  return {
    search_journeys: settings.KIWI_MCP_URL ?? usual(settings.TRIPMATE_KIWI, "https://mcp.kiwi.com"),
    search_stays:
      settings.TRIVAGO_MCP_URL ?? usual(settings.TRIPMATE_TRIVAGO, "https://mcp.trivago.com/mcp"),
    search_places:
      settings.OVERPASS_URL ??
      usual(settings.TRIPMATE_OVERPASS, "https://overpass-api.de/api/interpreter"),
  };
}

export const hasAdapterOn = (env: Env): boolean => Object.values(adapterUrls(env)).some(Boolean);
