import { z } from "zod";
import type { ChatRequest } from "./model-wire.ts";

const FORBIDDEN_KEYWORDS = [
  "oneOf",
  "allOf",
  "not",
  "if",
  "patternProperties",
  "propertyNames",
  "prefixItems",
  "uniqueItems",
];

const SchemaNode = z.looseObject({
  type: z.unknown().optional(),
  properties: z.record(z.string(), z.unknown()).default({}),
  required: z.array(z.string()).default([]),
  additionalProperties: z.unknown().optional(),
  items: z.unknown().optional(),
  anyOf: z.array(z.unknown()).default([]),
  $defs: z.record(z.string(), z.unknown()).default({}),
});

export function* strictModeFaults(schema: unknown, path: string): Generator<string> {
  const node = SchemaNode.parse(schema);
  for (const keyword of FORBIDDEN_KEYWORDS) {
    if (keyword in node) yield `${path}: '${keyword}' is not permitted`;
  }
  if (node.type === undefined && node.anyOf.length === 0 && !("$ref" in node)) {
    yield `${path}: a type is required`;
  }
  if (node.type === "object" && node.additionalProperties !== false) {
    yield `${path}: 'additionalProperties' must be false`;
  }
  for (const [name, property] of Object.entries(node.properties)) {
    if (!node.required.includes(name)) yield `${path}: '${name}' must be required`;
    yield* strictModeFaults(property, `${path}.${name}`);
  }
  const parts = [node.items ?? [], node.anyOf, Object.values(node.$defs)].flat();
  for (const part of parts) yield* strictModeFaults(part, path);
}

function* historyFaults({ messages }: ChatRequest): Generator<string> {
  const unanswered = new Set<string>();
  for (const message of messages) {
    if (message.role === "tool") {
      if (!unanswered.delete(message.tool_call_id ?? "")) yield "a tool result answers no call";
      continue;
    }
    if (unanswered.size > 0) break;
    for (const call of message.tool_calls ?? []) unanswered.add(call.id);
  }
  if (unanswered.size > 0) yield "every tool call must be followed by its result";
}

/** Why OpenAI would answer this request with a 400, if it would. */
export function faultIn(request: ChatRequest): string | undefined {
  const format = request.response_format?.json_schema;
  if (format?.strict && format.schema["type"] !== "object") return "the root must be an object";
  const schemaFaults = format?.strict ? strictModeFaults(format.schema, format.name) : [];
  return [...schemaFaults, ...historyFaults(request)][0];
}
