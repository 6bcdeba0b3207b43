export type { RawResult, ToolDescription } from "./connect.ts";
export type { Server } from "./servers.ts";
export { ToolFailure } from "./tool-failure.ts";
export type { ToolsByName } from "./by-name.ts";
export * from "./toolbox.ts";
export * from "./tools.ts";
