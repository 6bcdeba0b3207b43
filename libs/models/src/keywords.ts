import { z } from "zod";

type Schema = Record<string, unknown>;

const Schema = z.record(z.string(), z.unknown());
/** Keywords that hold schemas by name, so that a property called "minimum" is no keyword. */
const NAMED_SCHEMAS = ["properties", "patternProperties", "$defs", "definitions"];
const SCHEMAS = ["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not"];

export const BOUNDS = [
  "minItems",
  "maxItems",
  "minLength",
  "maxLength",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
];

/** A copy of a JSON Schema that has none of these keywords, at any depth. */
export function withoutKeywords(schema: Schema, keywords: readonly string[]): Schema {
  function strip(part: unknown): unknown {
    if (Array.isArray(part)) return part.map(strip);
    const inner = Schema.safeParse(part).data;
    return inner ? withoutKeywords(inner, keywords) : part;
  }
  function stripUnder(keyword: string, value: unknown): unknown {
    if (SCHEMAS.includes(keyword)) return strip(value);
    const named = NAMED_SCHEMAS.includes(keyword) && Schema.safeParse(value).data;
    if (!named) return value;
    return Object.fromEntries(Object.entries(named).map(([name, part]) => [name, strip(part)]));
  }
  const kept = Object.entries(schema).filter(([keyword]) => !keywords.includes(keyword));
  return Object.fromEntries(kept.map(([keyword, value]) => [keyword, stripUnder(keyword, value)]));
}
