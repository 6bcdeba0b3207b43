import fc from "fast-check";
import { expect, it } from "vitest";
import { readCompletion } from "./completions-reply.ts";

async function callsIn(pieces) {
  async function* chunks() {
    for (const piece of pieces) yield { choices: [{ delta: { tool_calls: [piece] } }] };
    yield { choices: [{ finish_reason: "tool_calls" }] };
  }
  const { calls } = await readCompletion(chunks(), [], () => undefined);
  return calls.map((call) => `${call.name} ${call.arguments}`);
}

const opening = (name, fields, text = "") => ({ ...fields, function: { name, arguments: text } });
const more = (text, fields) => ({ ...fields, function: { arguments: text } });

it("puts calls together however their pieces are interleaved", async () => {
  const turns = fc.array(fc.tuple(fc.nat(2), fc.string()));
  const separates = async (pieces) => {
    const names = ["a", "b", "c"];
    const calls = await callsIn([
      ...names.map((name, index) => opening(name, { index, id: name })),
      ...pieces.map(([index, text]) => more(text, { index })),
    ]);
    const textAt = (index) => pieces.flatMap(([at, text]) => (at === index ? text : [])).join("");
    expect(calls).toEqual(names.map((name, index) => `${name} ${textAt(index)}`));
  };
  await fc.assert(fc.asyncProperty(turns, separates), { seed: 5 });
});

it.each(
  Object.entries({
    "streams each after its id": [
      opening("a", { index: 0, id: "1" }),
      more('{"n":1}', { index: 0 }),
      opening("b", { index: 0, id: "2" }),
      more('{"n":2}', { index: 0 }),
    ],
    "interleaves them by id": [
      opening("a", { id: "1" }),
      opening("b", { id: "2" }),
      more('{"n":1}', { id: "1" }),
      more('{"n":2}', { id: "2" }),
    ],
    "sends each whole, with no id": [
      opening("a", { id: "" }, '{"n":1}'),
      opening("b", { id: "" }, '{"n":2}'),
    ],
  }),
)("tells unnumbered calls apart when a server %s", async (_, pieces) => {
  expect(await callsIn(pieces)).toEqual(['a {"n":1}', 'b {"n":2}']);
});

it.each(
  Object.entries({
    "with its id and name": opening("b", { index: 1, id: "2" }, '{"n": 2}'),
    "with its id and no number": opening("b", { id: "2" }, '{"n":2}'),
    "with its name": opening("b", { index: 1 }, '{"n":2}'),
    alone: more('{"n":2}', { index: 1 }),
  }),
)("takes a call once when its whole arguments come again %s", async (_, again) => {
  const calls = await callsIn([
    opening("a", { index: 0, id: "1" }, '{"n":1}'),
    opening("b", { index: 1, id: "2" }, '{"n"'),
    more(":2}", { index: 1 }),
    again,
  ]);
  expect(calls).toEqual(['a {"n":1}', 'b {"n":2}']);
});

it("keeps two equal calls that have ids of their own", async () => {
  const calls = ["1", "2"].map((id) => opening("a", { index: 0, id }, "{}"));
  expect(await callsIn(calls)).toEqual(["a {}", "a {}"]);
});
