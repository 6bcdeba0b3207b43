// One level of a JSON schema, read so that a keyword with a wrong value costs only itself.
import { unescape } from "node:querystring";
import { z } from "zod";

const TYPES = ["string", "number", "integer", "boolean", "array", "object", "null"] as const;
export type JsonType = (typeof TYPES)[number];

/** What people write for a type when they have their own language in mind. */
const TYPE_ALIASES = new Map([
  ["str", "string"],
  ["int", "integer"],
  ["float", "number"],
  ["double", "number"],
  ["bool", "boolean"],
  ["list", "array"],
  ["dict", "object"],
]);

const ifValid = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const Types = z
  .union([z.string(), z.array(z.coerce.string())])
  .transform((written) => [written].flat().map((name) => name.toLowerCase()))
  .transform((names) => names.map((name) => TYPE_ALIASES.get(name) ?? name))
  .transform((names) => TYPES.filter((type) => names.includes(type)));
const Branches = ifValid(z.array(z.unknown()).min(1));
const Count = ifValid(z.int().min(0));

export const SchemaNode = z
  .looseObject({
    $ref: ifValid(z.string()),
    type: ifValid(Types),
    description: ifValid(z.string()),
    enum: Branches,
    properties: ifValid(z.record(z.string(), z.unknown())),
    /** Draft 3 had `true` on the property itself. */
    required: ifValid(z.union([z.array(z.string()), z.boolean()])),
    allOf: Branches,
    anyOf: Branches,
    oneOf: Branches,
    prefixItems: Branches,
    minimum: ifValid(z.number()),
    maximum: ifValid(z.number()),
    minLength: Count,
    maxLength: Count,
    minItems: Count,
    maxItems: Count,
  })
  .catch({});
export type SchemaNode = z.infer<typeof SchemaNode>;

/** The part of JSON Schema that every model provider takes for a tool. */
export type PlainSchema = {
  type?: JsonType;
  description?: string;
  default?: unknown;
  enum?: string[];
  properties?: Record<string, PlainSchema>;
  required?: string[];
  additionalProperties?: PlainSchema | boolean;
  items?: PlainSchema;
  anyOf?: PlainSchema[];
};

/** What a `$ref` such as `#/$defs/Place` points at. Nothing is fetched from another document. */
export function lookUp(root: unknown, ref: string): unknown {
  const [document, ...path] = ref.split("/");
  if (document !== "#") return undefined;
  return path.reduce((parent, step) => {
    const name = unescape(step).replaceAll("~1", "/").replaceAll("~0", "~");
    if (typeof parent !== "object" || parent === null) return undefined;
    return new Map(Object.entries(parent)).get(name) as unknown;
  }, root);
}
