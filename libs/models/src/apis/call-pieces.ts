// Puts the tool calls of a chat completion together from the pieces that a stream brings.
import { jsonIn } from "@tripmate/platform";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { ToolCall } from "../chat.ts";

const text = z.string().nullish();
/** Some servers send the arguments as an object. */
const Arguments = z.union([text, z.looseObject({}).transform((value) => JSON.stringify(value))]);

export const CallPiece = z.looseObject({
  index: z.int().nullish(),
  id: text,
  type: text,
  function: z.object({ name: text, arguments: Arguments }).nullish(),
});
type CallPiece = z.infer<typeof CallPiece>;

export interface StreamedCall extends ToolCall {
  index: number;
  /** Fields of the server's own, such as Gemini's signature. */
  extras: Record<string, unknown>;
}

function objectIn(json: string): unknown {
  return /^\s*\{/.test(json) && json.trimEnd().endsWith("}") ? jsonIn(json) : undefined;
}

/** Whether the piece says again all that the call already has. */
function repeats(call: StreamedCall, { id, function: part }: CallPiece): boolean {
  if ((id && id !== call.id) || (part?.name && part.name !== call.name)) return false;
  const whole = objectIn(part?.arguments ?? "");
  return whole !== undefined && isDeepStrictEqual(whole, objectIn(call.arguments));
}

/** Some servers number every call 0, and tell them apart by id or by sending each one whole. */
function startsAnother(open: ToolCall, { id, function: part }: CallPiece): boolean {
  if (!open.name || !part?.name) return false;
  if (id && id !== open.id) return true;
  return Boolean(part.arguments) && jsonIn(open.arguments) !== undefined;
}

export function addPiece(calls: StreamedCall[], piece: CallPiece): void {
  const { index: given, id, type, function: part, ...extras } = piece;
  const index = given ?? 0;
  const atIndex = calls.filter((call) => call.index === index);
  const repeated = (id ? calls : atIndex).find((call) => repeats(call, piece));

  let call = repeated ?? atIndex.findLast((each) => each.id === id) ?? atIndex.at(-1);
  if (!call || (!repeated && startsAnother(call, piece))) {
    call = { index, id: "", name: "", arguments: "", extras: {} };
    calls.push(call);
  }
  for (const [name, value] of Object.entries(extras)) {
    if (value !== null) call.extras[name] = value;
  }
  if (repeated) return;
  call.id ||= id ?? "";
  call.name ||= part?.name ?? "";
  call.arguments += part?.arguments ?? "";
}
