import { SearchName } from "@tripmate/contracts";
import type { Tool, Tools } from "@tripmate/mcp-host";
import type { Env, Logger } from "@tripmate/platform";
import { adapterUrls } from "@tripmate/tools/suppliers/adapters";
import { kiwiTool } from "./kiwi.ts";
import { overpassTool } from "./overpass/index.ts";
import { trivagoTool } from "./trivago/index.ts";

const ADAPTERS: Record<SearchName, (url: string, log: Logger) => Tool> = {
  search_journeys: kiwiTool,
  search_stays: trivagoTool,
  search_places: overpassTool,
};

/** The tools of the adapters that are on. None connects before it is called. */
export function createSupplierTools(env: Env, log: Logger): Tools {
  const urls = adapterUrls(env);
  const tools = SearchName.options.flatMap((search) => {
    const url = urls[search];
    return url ? [[search, ADAPTERS[search](url, log)] as const] : [];
  });
  return Object.fromEntries(tools);
}
