import { z } from "zod";

export const RunStatus = z.enum([
  "queued",
  "running",
  "awaiting_input",
  "awaiting_approval",
  "completed",
  "blocked",
  "rejected",
  "expired",
  "cancelled",
  "failed",
]);
export type RunStatus = z.infer<typeof RunStatus>;
