export * from "./attachments.ts";
export * from "./availability.ts";
export * from "./cancelling.ts";
export * from "./files.ts";
export * from "./posting.ts";
export * from "./records.ts";
export * from "./views.ts";
export * from "./workflow.ts";
