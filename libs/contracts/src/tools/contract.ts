import type { z } from "zod";

/** A tool as both its server and its callers see it. */
export interface ToolContract {
  server: string;
  description: string;
  input: z.ZodObject;
  output: z.ZodObject;
  /** How long a result is shared across workers. Zero for answers from bundled data. */
  cacheSeconds: number;
}

export type ToolContracts = Record<string, ToolContract>;

export const HOUR = 3600;
export const DAY = 24 * HOUR;
