export { serveMcp, serveTools } from "./serve.ts";
export type { Handlers } from "./server.ts";
export * from "./source.ts";
export * from "./tool.ts";
