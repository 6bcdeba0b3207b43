import type { z } from "zod";
import { UsageError } from "../exit.ts";
import { printJson, printRows } from "../terminal/result.ts";
import { say } from "../terminal/text.ts";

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

/** A page as the API gave it, or as a table with the given columns. */
export function printPage<Item>(
  page: { data: Item[]; next_cursor: string | null },
  { json }: JsonOption,
  columns: Record<string, (item: Item) => string>,
): void {
  if (json) {
    printJson(page);
    return;
  }
  const rows = page.data.map((item) => Object.values(columns).map((cell) => cell(item)));
  if (rows.length > 0) printRows([Object.keys(columns), ...rows]);
  else say("None found.");
  if (page.next_cursor) say(`For more, add --cursor ${page.next_cursor}`);
}
