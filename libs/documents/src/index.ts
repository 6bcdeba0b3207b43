export * from "./document.ts";
export * from "./reader.ts";
