export * from "./model.ts";
export * from "./open.ts";
