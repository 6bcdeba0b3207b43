import { z } from "zod";

type JsonSchema = z.core.JSONSchema.JSONSchema;
type Part = JsonSchema | boolean;

function tighten(node: JsonSchema): void {
  delete node.default;
  // zod backs a format with a long pattern, which local servers fail to turn into a grammar.
  if (node.format) delete node.pattern;
  if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
  if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
  if (node.oneOf) {
    node.anyOf = node.oneOf;
    delete node.oneOf;
  }
  if (node.properties) {
    node.required = Object.keys(node.properties);
    node.additionalProperties = false;
  }
}

/** The JSON Schema of what a model must write, in the subset that OpenAI's strict mode takes. */
export function strictSchema(schema: z.ZodType): JsonSchema {
  const { $schema, ...root } = z.toJSONSchema(schema, {
    io: "input",
    override: ({ jsonSchema }) => tighten(jsonSchema),
  });
  return root;
}

function describeType(node: JsonSchema): string {
  if (node.anyOf) return node.anyOf.map(describeShape).join(" | ");
  if (node.enum) return node.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (node.const !== undefined) return JSON.stringify(node.const);
  if (node.properties) {
    const fields = Object.entries(node.properties);
    return `{${fields.map(([name, part]) => `"${name}": ${describeShape(part)}`).join(", ")}}`;
  }
  if (node.items !== undefined) return `[${[node.items].flat().map(describeShape).join(", ")}]`;
  return [node.type ?? "any"].flat().join(" | ");
}

function describeRange(low: number | undefined, high: number | undefined, unit: string) {
  if (high === undefined) return low ? `at least ${low}${unit}` : undefined;
  if (low === undefined) return `at most ${high}${unit}`;
  return low === high ? `exactly ${low}${unit}` : `${low} to ${high}${unit}`;
}

/**
 * The schema in a short form for the prompt. Local servers enforce a schema without showing it to
 * the model, and small models copy a raw JSON Schema instead of filling it in.
 */
export function describeShape(part: Part): string {
  if (typeof part === "boolean") return "any";
  const notes = [
    part.format === "date" ? "YYYY-MM-DD" : part.format,
    describeRange(part.minimum, part.maximum, ""),
    describeRange(part.minItems, part.maxItems, " entries"),
    describeRange(part.minLength, part.maxLength, " characters"),
    part.description,
  ].filter(Boolean);
  return notes.length > 0 ? `${describeType(part)} (${notes.join("; ")})` : describeType(part);
}
