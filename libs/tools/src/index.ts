export type { RawResult } from "./replies.ts";
export type { Server } from "./servers.ts";
export { ToolFailure } from "./tool-failure.ts";
export type { ToolsByName } from "./by-name.ts";
export { MOST_TOOLS_OFFERED, type ToolDescription } from "./tool-list.ts";
export * from "./toolbox.ts";
export * from "./tools.ts";
