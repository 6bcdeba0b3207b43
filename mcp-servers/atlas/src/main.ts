import { ATLAS_TOOLS } from "@tripmate/contracts";
import { serveMcp } from "@tripmate/mcp-host";
import { loadHolidayRules } from "./holidays.ts";
import { createAtlasHandlers } from "./index.ts";

await serveMcp({ name: "atlas", tools: ATLAS_TOOLS, handlers: createAtlasHandlers });
// Now, while the first request is still being read, and not when its itinerary waits for them.
await loadHolidayRules();
