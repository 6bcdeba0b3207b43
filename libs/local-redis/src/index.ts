export * from "./install.ts";
export * from "./private-redis.ts";
export * from "./server.ts";
