import { expect, test } from "vitest";
import { outputOf } from "./mcp.ts";

test.each([
  [["Found 1."], { rows: [{ id: 7 }] }, 'Found 1.\n{"rows":[{"id":7}]}'],
  [[], { a: 1 }, '{"a":1}'],
  [['{ "b": 2, "a": 1 }'], { a: 1, b: 2 }, '{ "b": 2, "a": 1 }'],
  [["42"], { result: "42" }, "42"],
  [['{"a":1}', "b"], { result: [{ a: 1 }, "b"] }, '{"a":1}\nb'],
])("the model reads the texts %j with the data %j, once", (texts, structuredContent, read) => {
  const content = texts.map((text) => ({ type: "text", text }));
  expect(outputOf({ content, structuredContent }).text).toBe(read);
});
