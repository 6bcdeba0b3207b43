import { jsonIn } from "@tripmate/platform";
import { z } from "zod";
import { textOf, type RawResult } from "./replies.ts";
import { ToolFailure, type FailureKind } from "./tool-failure.ts";

const MOST_ROWS = 100;

/** Release 1.6 sends a bare array, and later ones an envelope. */
const Rows = z.union([
  z.array(z.unknown()),
  z.object({ ok: z.literal(true), data: z.array(z.unknown()) }).transform(({ data }) => data),
]);
const Refusal = z.object({ ok: z.literal(false) });
const NOTHING_FOUND = /^No \w+ found/;

const KIND_BY_CODE: [RegExp, FailureKind][] = [
  [/(invalid|missing)_access_key|inactive_user|\b401\b/, "bad_key"],
  [/access_restricted|\b403\b/, "not_in_plan"],
  [/usage_limit_reached/, "quota_spent"],
  [/rate_limit_reached|\b429\b/, "rate_limited"],
  [/timed out|timeout/i, "timeout"],
];

/** Failures arrive as ordinary results, and may hold the key: the caller redacts them. */
export function decodeAviationStack(result: RawResult): { rows: unknown[] } {
  const text = textOf(result);
  const json = jsonIn(text);
  if (result.isError || Refusal.safeParse(json).success) {
    const kind = KIND_BY_CODE.find(([code]) => code.test(text))?.[1];
    throw new ToolFailure(kind ?? "error", text);
  }
  if (NOTHING_FOUND.test(text)) return { rows: [] };
  const rows = Rows.safeParse(json);
  if (!rows.success) throw new ToolFailure("unreadable", text);
  return { rows: rows.data.slice(0, MOST_ROWS) };
}
