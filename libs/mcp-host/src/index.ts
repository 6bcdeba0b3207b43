export type { Handlers } from "./contract-tools.ts";
export { serveMcp, serveTools } from "./serve.ts";
export * from "./source.ts";
export * from "./tool.ts";
