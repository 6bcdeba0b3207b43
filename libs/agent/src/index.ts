export * from "./agent.ts";
export * from "./brief.ts";
