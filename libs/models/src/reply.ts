import { jsonIn } from "@tripmate/platform";
import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import type { ChatReply } from "./chat.ts";
import { withoutThinking } from "./thinking.ts";

/** A `problem` never quotes the reply: it goes into errors and into the repair prompt. */
export type ParsedReply<Answer> = { ok: true; answer: Answer } | { ok: false; problem: string };

const MOST_PROBLEMS_NAMED = 3;

/** The index after the brace that closes the object opened at `start`, or null. */
function endOfObject(text: string, start: number): number | null {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (inString && character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === "{") depth++;
    else if (!inString && character === "}" && --depth === 0) return index + 1;
  }
  return null;
}

/** The outermost JSON objects among prose and fences. Parts of a broken one do not count. */
function objectsIn(text: string): unknown[] {
  const objects: unknown[] = [];
  const opening = /\{\s*"/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOfObject(text, match.index);
    if (end === null) break;
    objects.push(jsonIn(text.slice(match.index, end)));
    opening.lastIndex = end;
  }
  return objects.filter((object) => object !== undefined);
}

function describeIssue({ path, code, message }: z.core.$ZodIssue): string {
  const field = path.join(".") || "the object";
  return `${field}: ${code === "unrecognized_keys" ? "has unknown fields" : message}`;
}

export function readReply<Answer>(
  { text, refused, finishReason }: Pick<ChatReply, "text" | "refused" | "finishReason">,
  schema: z.ZodType<Answer>,
): ParsedReply<Answer> {
  const unreadable = (problem: string) => ({ ok: false, problem }) as const;
  if (refused) return unreadable("the model declined to answer");

  const bare = jsonIn(text);
  if (bare === undefined && finishReason === "length") {
    return unreadable("it was cut off at the length limit");
  }

  const candidates = bare === undefined ? objectsIn(withoutThinking(text)) : [bare];
  const results = candidates.map((candidate) => schema.safeParse(candidate));
  const [first, ...others] = results.filter((result) => result.success);
  if (!first) {
    const issues = results.at(-1)?.error?.issues.slice(0, MOST_PROBLEMS_NAMED);
    return unreadable(issues?.map(describeIssue).join("; ") ?? "it held no JSON object");
  }
  // A model may quote an answer that the user's text planted before it gives its own.
  if (others.some(({ data }) => !isDeepStrictEqual(data, first.data))) {
    return unreadable("it held more than one answer");
  }
  return { ok: true, answer: first.data };
}
