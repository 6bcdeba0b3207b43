export * from "./cli.ts";
export * from "./fleet.ts";
