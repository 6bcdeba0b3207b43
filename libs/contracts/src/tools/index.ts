import type { z } from "zod";
import { ATLAS_TOOLS } from "./atlas.ts";
import { GUIDE_TOOLS } from "./guide.ts";
import { OUTSIDE_TOOLS } from "./outside.ts";
import { isOfferTool, OFFER_TOOLS } from "./suppliers.ts";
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

/** The tools that a server of this name has to offer. */
export const contractsOf = (server: string): string[] =>
  Object.entries(TOOLS)
    .filter(([name, contract]) => contract.server === server && !isOfferTool(name))
    .map(([name]) => name);

export type ToolName = keyof typeof TOOLS;
export type ToolInput<Name extends ToolName> = z.input<(typeof TOOLS)[Name]["input"]>;
export type ToolOutput<Name extends ToolName> = z.output<(typeof TOOLS)[Name]["output"]>;
