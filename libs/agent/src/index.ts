export * from "./agent.ts";
export * from "./brief.ts";
export * from "./model-scope.ts";
export * from "./serve.ts";
