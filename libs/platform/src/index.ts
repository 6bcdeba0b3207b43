export * from "./failure.ts";
export * from "./host.ts";
export * from "./ids.ts";
export * from "./log.ts";
export * from "./script.ts";
export * from "./secrets.ts";
export * from "./settings.ts";
export * from "./store.ts";
