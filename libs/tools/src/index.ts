export * from "./tools.ts";
