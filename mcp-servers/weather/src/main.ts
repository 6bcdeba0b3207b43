import { WEATHER_TOOLS } from "@tripmate/contracts";
import { serveMcp } from "@tripmate/mcp-host";
import { createWeatherHandlers } from "./index.ts";

await serveMcp({ name: "weather", tools: WEATHER_TOOLS, handlers: createWeatherHandlers });
