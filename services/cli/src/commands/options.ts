import type { z } from "zod";
import { UsageError } from "../exit.ts";

export interface JsonOption {
  readonly json?: true;
}

export interface ListOptions extends JsonOption {
  readonly status?: string;
  readonly externalId?: string;
  readonly limit?: string;
  readonly cursor?: string;
}

/** Checks options with the schema of the API, and names a mistake by its flag. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  options: object,
): z.output<Schema> {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  const problems = result.error.issues.map(
    ({ path, message }) => `--${path.join().replaceAll("_", "-")}: ${message}`,
  );
  throw new UsageError(problems.join("\n"));
}
