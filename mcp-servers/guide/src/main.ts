import { GUIDE_TOOLS } from "@tripmate/contracts";
import { serveMcp } from "@tripmate/mcp-host";
import { createGuideHandlers } from "./index.ts";

await serveMcp({ name: "guide", tools: GUIDE_TOOLS, handlers: createGuideHandlers });
