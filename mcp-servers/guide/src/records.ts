import { readFileSync } from "node:fs";
import { z } from "zod";

/** The guide's data, whose format its README describes. */
export const GUIDE_FOLDER = new URL("../assets/guide/", import.meta.url);

/** Each key holds its lines, and each line its columns. The `#` line is under `heading`. */
type RawRecord = Record<string, string[][]>;

export function readRecords<Item>(file: string, schema: z.ZodType<Item>): Item[] {
  const text = readFileSync(new URL(file, GUIDE_FOLDER), "utf8");
  return text
    .split(/^# /m)
    .slice(1)
    .map((block) => {
      const record = splitRecord(`heading: ${block}`);
      const result = schema.safeParse(record);
      if (result.success) return result.data;
      const name = record["heading"]?.[0]?.[0] ?? "";
      throw new Error(`${file}, ${name}: ${z.prettifyError(result.error)}`);
    });
}

function splitRecord(block: string): RawRecord {
  const record: RawRecord = {};
  for (const line of block.split("\n")) {
    if (line.trim() === "" || line.startsWith("//")) continue;
    const [key = "", ...value] = line.split(":");
    const columns = value.join(":").split("|");
    (record[key] ??= []).push(columns.map((column) => column.trim()));
  }
  return record;
}

export const text = z.string().min(1);
export const decimal = text.transform(Number).pipe(z.number());

/** A column of values separated by spaces. */
export const spaced = <List extends z.ZodType<unknown, string[]>>(list: List) =>
  text.transform((column) => column.split(" ")).pipe(list);

/** A key that has exactly one line, of one column. */
export const single = <Value>(column: z.ZodType<Value>) =>
  z.tuple([z.tuple([column])]).transform(([[value]]) => value);

export const between = (min: number, max: number) => decimal.pipe(z.number().min(min).max(max));

export const whole = (min: number, max: number) => decimal.pipe(z.int().min(min).max(max));

/** A column that is empty, or left off the end of its line, is not known. */
export const ifKnown = <Value>(column: z.ZodType<Value, string>) =>
  z.union([z.literal("").transform(() => undefined), column]).optional();
