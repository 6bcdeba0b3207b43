// Everything but the worker, which loads LangGraph: import that from "@tripmate/engine/worker".
export * from "./commit.ts";
export * from "./due-set.ts";
export * from "./engine.ts";
export * from "./hosting.ts";
export * from "./keys.ts";
export * from "./policy.ts";
export type { Queues } from "./queues.ts";
export * from "./run-store.ts";
export * from "./run.ts";
export * from "./subscriptions.ts";
export { readTenantUsage } from "./tenant-usage.ts";
export * from "./trace-context.ts";
export { createRun, endRun, reopenRun, resumeRun, type TransitionContext } from "./transitions.ts";
export * from "./watch.ts";
export * from "./workflow.ts";
export { readPage, type Paging } from "./paging.ts";
export * from "./recency.ts";
export * from "./upkeep.ts";
