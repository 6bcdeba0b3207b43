import { z } from "zod";

const Type = z.enum(["string", "number", "integer", "boolean", "array", "object", "null"]);
const Count = z.int().min(0).optional();

const Schema: z.ZodType = z.lazy(() =>
  z
    .strictObject({
      type: Type.optional(),
      description: z.string().optional(),
      default: z.unknown().optional(),
      enum: z.array(z.string().min(1)).min(1).optional(),
      properties: z.record(z.string(), Schema).optional(),
      required: z.array(z.string()).optional(),
      additionalProperties: z.union([z.boolean(), Schema]).optional(),
      items: Schema.optional(),
      anyOf: z.array(Schema).min(1).optional(),
      minimum: z.number().optional(),
      maximum: z.number().optional(),
      minLength: Count,
      maxLength: Count,
      minItems: Count,
      maxItems: Count,
    })
    .refine(
      ({ type, items }) => (type === "array") === (items !== undefined),
      "items go with arrays",
    )
    .refine(({ type, properties }) => !properties || type === "object", "properties need an object")
    .refine(
      ({ required = [], properties = {} }) => required.every((name) => name in properties),
      "a required property is not defined",
    ),
);

const Root = z.looseObject({
  type: z.literal("object"),
  properties: z.record(z.string().regex(/^[\w.-]{1,64}$/), z.unknown()),
  anyOf: z.never().optional(),
});

/** Why OpenAI, Claude or Gemini would refuse a tool's schema, by their users' public reports. */
export function refusalsOf(schema: unknown): string[] {
  const issues = [Root, Schema].flatMap((rules) => rules.safeParse(schema).error?.issues ?? []);
  return issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
}
