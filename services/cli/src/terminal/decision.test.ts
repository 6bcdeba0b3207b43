import fc from "fast-check";
import { expect, test } from "vitest";
import { readChoice } from "./decision.ts";

test.each([
  ["1", { action: "approve" }],
  [" Approve. ", { action: "approve" }],
  ["YES", { action: "approve" }],
  ["2)", { action: "amend" }],
  ["３", { action: "revise" }],
  ["rev", { action: "revise" }],
  ["n", { action: "reject" }],
  ["revise: make it 5 days", { action: "revise", feedback: "make it 5 days" }],
])("%j is understood", (line, answer) => {
  expect(readChoice(line)).toEqual(answer);
});

test.each(["", "a", "re", "0", "5", "no museums", "4 days instead", "yes but cheaper"])(
  "%j decides nothing",
  (line) => expect(readChoice(line)).toBeUndefined(),
);

test("a sentence decides only if it opens with the action's name", () => {
  const word = fc.oneof(fc.stringMatching(/^[a-z0-9]{1,8}$/), fc.constantFrom("amend", "no", "1"));
  fc.assert(
    fc.property(fc.array(word, { minLength: 2 }), ([first, ...rest]) => {
      const expected = first === "amend" ? { action: first, feedback: rest.join(" ") } : undefined;
      expect(readChoice([first, ...rest].join(" "))).toEqual(expected);
    }),
    { seed: 2 },
  );
});
