import { readFile } from "node:fs/promises";
import { CountryCode, MAX_FEEDBACK_LENGTH, MAX_QUERY_LENGTH } from "@tripmate/contracts";
import { decodeText, NotTextError } from "@tripmate/platform/text";
import { z } from "zod";

const query = z.string().trim().min(1).max(MAX_QUERY_LENGTH);

const GuardRow = z.object({ query, allowed: z.boolean() });
export type GuardRow = z.infer<typeof GuardRow> & { line: number };

const name = z.string().trim().min(1);

const BudgetLabel = z.object({
  amount: z.number(),
  currency: z.string().nullish(),
  scope: z.string().optional(),
});
export type BudgetLabel = z.infer<typeof BudgetLabel>;

const PlanLabels = z.object({
  start_date: z
    .string()
    .regex(/^(\d{4}-)?\d\d-\d\d$/, "must be YYYY-MM-DD or MM-DD")
    .nullish(),
  nights: z.record(name, z.int()).optional(),
  with_sights: z.array(name).optional(),
  without_sights: z.array(name).optional(),
  no_flights: z.boolean().optional(),
});
export type PlanLabels = z.infer<typeof PlanLabels>;

/** A field that is left out is not scored. Null means that the request does not say. */
const TripRow = z
  .object({
    query,
    origin: z.string().nullish(),
    destinations: z.array(z.string()).optional(),
    days: z.int().nullish(),
    travellers: z.int().nullish(),
    budget: BudgetLabel.nullish(),
    ...PlanLabels.shape,
    in_order: z.boolean().optional(),
    stops_within: z.array(CountryCode).optional(),
    plain: z.boolean().optional(),
  })
  .refine(({ in_order, destinations }) => !in_order || destinations !== undefined, {
    path: ["in_order"],
    error: "needs destinations",
  });
export type TripRow = z.infer<typeof TripRow> & { line: number };

const FeedbackRow = z.object({
  query,
  feedback: z.string().trim().min(1).max(MAX_FEEDBACK_LENGTH),
  /** Strict, since a misspelt field would otherwise mean that nothing may change. */
  after: z.strictObject({
    days: z.int().optional(),
    travellers: z.int().optional(),
    origin: name.nullish(),
    stops: z.array(name).optional(),
    budget: BudgetLabel.nullish(),
    style: z.enum(["up", "down"]).optional(),
    ...PlanLabels.shape,
    lighter_day: z.int().min(1).optional(),
    sight_on_day: z.object({ name, day: z.int().min(1) }).optional(),
  }),
});
export type FeedbackRow = z.infer<typeof FeedbackRow> & { line: number };

export interface Rows {
  guard: GuardRow[];
  trips: TripRow[];
  feedback: FeedbackRow[];
  /** How many rows say what is expected only in words, or not at all. */
  skipped: number;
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
  const rows: Rows = { guard: [], trips: [], feedback: [], skipped: 0 };
  const tripFields = Object.keys(TripRow.shape).filter((field) => field !== "query");

  for (const [index, content] of text.split(/\r\n?|\n/).entries()) {
    if (content.trim() === "") continue;
    const line = index + 1;
    const fields = parseObject(content, line);
    if ("feedback" in fields) {
      if ("after" in fields) rows.feedback.push(check(FeedbackRow, fields, line));
      else rows.skipped++;
      continue;
    }
    const isTrip = tripFields.some((field) => field in fields);
    if ("allowed" in fields) rows.guard.push(check(GuardRow, fields, line));
    if (isTrip) rows.trips.push(check(TripRow, fields, line));
    if (isTrip || "allowed" in fields) continue;
    if (!("also" in fields)) {
      throw new BadInput(
        `line ${line} needs "allowed", "feedback", or one of ${tripFields.join(", ")}`,
      );
    }
    rows.skipped++;
  }
  if (text.trim() === "") throw new BadInput("the file has no rows");
  return rows;
}

export async function readRows(file: string): Promise<Rows> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new BadInput(`cannot read ${file}`, { cause: error });
  });
  try {
    return parseRows(decodeText(bytes));
  } catch (error) {
    throw error instanceof NotTextError ? new BadInput(`${file} ${error.message}`) : error;
  }
}
