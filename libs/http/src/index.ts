export * from "./api.ts";
export * from "./auth.ts";
export * from "./keys.ts";
export * from "./limits.ts";
export * from "./local-url.ts";
export * from "./problem.ts";
export * from "./server.ts";
export * from "./sse.ts";
