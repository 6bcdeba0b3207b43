export * from "./deliveries.ts";
export * from "./delivery-log.ts";
export * from "./endpoints.ts";
