import type { z } from "zod";
import { ATLAS_TOOLS } from "./atlas.ts";
import { GUIDE_TOOLS } from "./guide.ts";
import { OUTSIDE_TOOLS } from "./outside.ts";
import { OFFER_TOOLS } from "./suppliers.ts";
import { WEATHER_TOOLS } from "./weather.ts";

export * from "./atlas.ts";
export type { ToolContracts } from "./contract.ts";
export * from "./guide.ts";
export * from "./suppliers.ts";
export * from "./weather.ts";

export const TOOLS = {
  ...ATLAS_TOOLS,
  ...GUIDE_TOOLS,
  ...WEATHER_TOOLS,
  ...OUTSIDE_TOOLS,
  ...OFFER_TOOLS,
};

export type ToolName = keyof typeof TOOLS;
export type ToolInput<Name extends ToolName> = z.input<(typeof TOOLS)[Name]["input"]>;
export type ToolOutput<Name extends ToolName> = z.output<(typeof TOOLS)[Name]["output"]>;
