export { serveMcp } from "./serve.ts";
export type { Handlers } from "./server.ts";
export * from "./source.ts";
