export * from "./cli.ts";
export * from "./fleet.ts";
export * from "./guide.ts";
