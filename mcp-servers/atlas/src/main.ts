import { ATLAS_TOOLS } from "@tripmate/contracts";
import { serveMcp } from "@tripmate/mcp-host";
import { createAtlasHandlers } from "./index.ts";

await serveMcp({ name: "atlas", tools: ATLAS_TOOLS, handlers: createAtlasHandlers });
