import { Ajv } from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { renameArguments } from "./argument-names.ts";
import { mendSchema } from "./mend.ts";
import { refusalsOf } from "./strict-provider.fixture.ts";

const text = { type: "string" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const takes = (schema, args) => new Ajv({ strict: false }).validate(schema, args);

const byId = object(
  { kind: { const: "id" }, id: { type: "integer" } },
  { required: ["kind", "id"] },
);
const byName = object({ kind: { const: "name" }, name: text }, { required: ["kind", "name"] });
const tree = object({ name: text, children: { type: "array", items: { $ref: "#/$defs/tree" } } });

test("a sound schema is left as it is", () => {
  const sound = object(
    {
      city: { type: "string", description: "Where.", minLength: 1 },
      pace: { type: "string", enum: ["slow", "fast"], default: "slow" },
      days: { type: "array", items: { type: "integer", minimum: 1 }, maxItems: 9 },
      note: { anyOf: [text, { type: "null" }] },
      extra: { type: "object", additionalProperties: true },
    },
    { required: ["city"], additionalProperties: false },
  );
  expect(mendSchema(sound)).toEqual({ schema: sound, flaws: [] });
});

test.each([
  ["an array without items", object({ a: { type: "array" } }), { a: [1, "x", {}] }, { a: 1 }],
  ["one in a union", object({ a: { anyOf: [text, { type: "array" }] } }), { a: [1] }, { a: 1 }],
  [
    "a tuple",
    object({ a: { type: "array", items: [text, { type: "number" }] } }),
    { a: ["x", 1] },
    { a: [true] },
  ],
  ["a root oneOf", { type: "object", oneOf: [byId, byName] }, { kind: "id", id: 1 }, { id: 1 }],
  [
    "a root anyOf with no type",
    { anyOf: [byId, byName] },
    { kind: "name", name: "x" },
    { kind: "x" },
  ],
  [
    "a root allOf",
    { allOf: [byId, object({ b: text })] },
    { kind: "id", id: 1, b: "x" },
    { kind: "id", id: 1, b: 1 },
  ],
  [
    "a root $ref to a union",
    { type: "object", $ref: "#/$defs/u", $defs: { u: { oneOf: [byId, byName] } } },
    { kind: "id", id: 1 },
    { kind: "id", id: "x" },
  ],
  [
    "branches that narrow a shared property",
    object(
      { mode: { enum: ["a", "b"] } },
      { oneOf: [{ properties: { mode: { const: "a" } } }, { required: ["x"] }] },
    ),
    { mode: "b", x: 1 },
    { mode: "c" },
  ],
  ["a dangling $ref", object({ a: { $ref: "#/$defs/gone" }, b: text }), { a: [1] }, { b: 1 }],
  [
    "a $ref to itself",
    { $ref: "#/$defs/tree", $defs: { tree } },
    { children: [{ children: [] }] },
    { children: [1] },
  ],
  [
    "a list of types",
    object({ a: { type: ["array", "null"], items: text } }),
    { a: null },
    { a: [1] },
  ],
  ["a language's own type", object({ a: { type: "int" } }), { a: 1 }, { a: "1" }],
  ["draft 3's required", object({ a: { type: "string", required: true } }), { a: "x" }, {}],
  [
    "nulls for keywords",
    object({ a: { type: "string", description: null, enum: null } }, { required: null }),
    {},
    { a: 1 },
  ],
])("%s is mended, and still tells right arguments from wrong", (_, written, right, wrong) => {
  expect(refusalsOf(written)).not.toEqual([]);
  const { schema } = mendSchema(written);
  expect(refusalsOf(schema)).toEqual([]);
  expect([takes(schema, right), takes(schema, wrong)]).toEqual([true, false]);
});

test("what cannot stay a keyword is said in words", () => {
  const either = [{ required: ["url"] }, { required: ["level"] }];
  const written = object(
    { url: { type: "string", format: "uri", description: "A page." }, level: { enum: [1, 2] } },
    { anyOf: either },
  );
  expect(mendSchema(written).schema).toEqual({
    type: "object",
    description: "Give url, or level.",
    properties: {
      url: { type: "string", description: "A page. (format: uri)" },
      level: { type: "number", description: "(one of [1,2])" },
    },
  });
});

test("references that multiply are cut short, and a schema without end is unusable", () => {
  const fanOut = (level) =>
    object(
      Object.fromEntries([..."abcdefgh"].map((name) => [name, { $ref: `#/$defs/${level + 1}` }])),
    );
  const $defs = Array.from({ length: 30 }, (_, level) => fanOut(level));
  expect(mendSchema({ ...fanOut(0), $defs }).flaws).toEqual([expect.stringContaining("cut short")]);

  let deep = text;
  for (let level = 0; level < 5000; level++) deep = object({ deep });
  expect(mendSchema(deep).unusable).toContain("40 levels");
});

test("whatever a server writes is unusable, or is taken by strict providers", () => {
  const name = fc.constantFrom("a", "b", "$filter", "ids[]", "ids__", "", "é".repeat(70));
  const type = fc.constantFrom("object", "array", "string", "integer", "null", "List", "any");
  const { schema: anySchema } = fc.letrec((tie) => {
    const some = fc.array(tie("schema"), { maxLength: 2 });
    const keywords = {
      type: fc.oneof(type, fc.array(type, { maxLength: 2 })),
      properties: fc.dictionary(name, tie("schema"), { maxKeys: 2 }),
      required: fc.array(name, { maxLength: 2 }),
      items: fc.oneof(tie("schema"), some),
      additionalProperties: tie("schema"),
      enum: fc.array(fc.jsonValue({ maxDepth: 0 }), { maxLength: 2 }),
      $ref: fc.constantFrom("#", "#/properties/a", "#/items", "other.json"),
      minimum: fc.jsonValue({ maxDepth: 0 }),
      anyOf: some,
      oneOf: some,
      allOf: some,
    };
    const entries = Object.entries(keywords).map(([key, value]) =>
      fc.tuple(fc.constant(key), value),
    );
    const node = fc.array(fc.oneof(...entries), { maxLength: 4 }).map(Object.fromEntries);
    return { schema: fc.oneof({ maxDepth: 4 }, fc.jsonValue({ maxDepth: 0 }), node, node, node) };
  });
  let usable = 0;
  fc.assert(
    fc.property(anySchema, (written) => {
      const { schema } = mendSchema(written);
      if (!schema) return;
      usable++;
      expect(refusalsOf(renameArguments(schema).schema)).toEqual([]);
    }),
    { seed: 13, numRuns: 300 },
  );
  expect(usable).toBeGreaterThan(100);
});
