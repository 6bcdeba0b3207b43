import type { z } from "zod";
import { UsageError } from "../exit.ts";

export interface JsonOption {
  readonly json?: true;
}

export interface PeriodOptions {
  readonly createdAfter?: string;
  readonly createdBefore?: string;
}

export interface ListOptions extends JsonOption, PeriodOptions {
  readonly search?: string[];
  readonly requester?: string;
  readonly metadata?: string[];
  readonly format?: string;
  readonly status?: string;
  readonly externalId?: string;
  readonly limit?: string;
  readonly cursor?: string;
}

export const periodIn = ({ createdAfter, createdBefore }: PeriodOptions) => ({
  created_after: createdAfter,
  created_before: createdBefore,
});

/** Under the API's names. */
export const filtersIn = (options: ListOptions) => ({
  ...options,
  ...periodIn(options),
  q: options.search?.join(" "),
  external_id: options.externalId,
});

function flagAt(path: PropertyKey[]): string {
  const name = path.join().replaceAll("_", "-");
  return name === "q" ? "--search" : `--${name}`;
}

/** Checks options with the schema of the API, and names a mistake by its flag. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  options: object,
): z.output<Schema> {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => `${flagAt(path)}: ${message}`);
  throw new UsageError(problems.join("\n"));
}
