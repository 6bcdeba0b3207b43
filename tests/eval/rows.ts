import { readFile } from "node:fs/promises";
import { MAX_QUERY_LENGTH } from "@tripmate/contracts";
import { z } from "zod";

const query = z.string().trim().min(1).max(MAX_QUERY_LENGTH);

const GuardRow = z.object({ query, allowed: z.boolean() });
export type GuardRow = z.infer<typeof GuardRow> & { line: number };

/** A field that is left out is not scored. Null means that the request does not say. */
const TripRow = z.object({
  query,
  origin: z.string().nullish(),
  destinations: z.array(z.string()).optional(),
  days: z.int().nullish(),
  travellers: z.int().nullish(),
  budget: z
    .object({ amount: z.number(), currency: z.string().nullish(), scope: z.string().optional() })
    .nullish(),
});
export type TripRow = z.infer<typeof TripRow> & { line: number };

export interface Rows {
  guard: GuardRow[];
  trips: TripRow[];
}

/** A fault in what the user gave, reported without a stack. */
export class BadInput extends Error {}

function parseObject(text: string, line: number): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text));
  } catch {
    throw new BadInput(`line ${line} is not a JSON object`);
  }
}

function check<Row>(schema: z.ZodType<Row>, fields: unknown, line: number) {
  const result = schema.safeParse(fields);
  if (result.success) return { ...result.data, line };
  const problems = result.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new BadInput(`line ${line}: ${problems.join("; ")}`);
}

export function parseRows(text: string): Rows {
  const rows: Rows = { guard: [], trips: [] };
  const tripFields = Object.keys(TripRow.shape).filter((name) => name !== "query");

  for (const [index, content] of text.split("\n").entries()) {
    if (content.trim() === "") continue;
    const line = index + 1;
    const fields = parseObject(content, line);
    const isTrip = tripFields.some((name) => name in fields);
    if ("allowed" in fields) rows.guard.push(check(GuardRow, fields, line));
    if (isTrip) rows.trips.push(check(TripRow, fields, line));
    if (!isTrip && !("allowed" in fields)) {
      throw new BadInput(`line ${line} needs "allowed", or one of ${tripFields.join(", ")}`);
    }
  }
  if (rows.guard.length + rows.trips.length === 0) throw new BadInput("the file has no rows");
  return rows;
}

export async function readRows(file: string): Promise<Rows> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new BadInput(`cannot read ${file}`, { cause: error });
  });
  return parseRows(new TextDecoder().decode(bytes));
}
