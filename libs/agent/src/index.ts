export * from "./brief.ts";
export * from "./declared.ts";
export * from "./model-scope.ts";
export * from "./node-worker.ts";
export * from "./serve-outside.ts";
export * from "./serve.ts";
export * from "./specialist.ts";
export * from "./team.ts";
