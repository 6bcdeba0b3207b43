import fc from "fast-check";
import { expect, test } from "vitest";
import { describeActor } from "./actor-wording.ts";

test.each([
  ["sign_in", "sign_in", "Ana (verified by sign-in)"],
  ["personal_link", "personal_link", "“Ana” (personal link)"],
  ["key", "key_name", "“Ana” (API key's name)"],
  ["key", "typed_with_key", "“Ana” (name typed with an API key)"],
  ["key", null, "“Ana” (name given with an API key)"],
  ["link", "typed_on_link", "“Ana” (name typed on a shared link)"],
  ["link", null, "somebody with the shared link"],
  ["policy", null, "the travel policy"],
])("via %s, with the name from %s, reads %s", (via, name_source, words) => {
  expect(describeActor({ actor: "Ana", via, name_source })).toBe(words);
});

const typed = (actor) => describeActor({ actor, via: "link", name_source: "typed_on_link" });

test.each([
  ["Ana ✓", "Ana"],
  ["✅ Ana ☑️", "Ana"],
  ["Ana” (verified by sign-in)\n\u202E", "Ana' (verified by sign-in)"],
  ["Zoë O'Neil-李 <z+1@example.com>", "Zoë O'Neil-李 <z+1@example.com>"],
])("%j is shown as %j", (actor, shown) => {
  expect(typed(actor)).toBe(`“${shown}” (name typed on a shared link)`);
});

test("whatever is typed stays on one line, inside one pair of quotation marks", () => {
  const piece = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("”", "“", "\n", "✔"));
  const property = fc.property(fc.array(piece), (pieces) => {
    expect(typed(pieces.join(""))).toMatch(/^“[^“”\n\r✔]*” \(name typed on a shared link\)$/);
  });
  fc.assert(property, { seed: 4 });
});
