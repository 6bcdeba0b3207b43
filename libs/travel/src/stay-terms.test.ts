import { expect, test } from "vitest";
import { ruleAgainst, ruleAgainstChildren, servesCuisine } from "./stay-terms.ts";

test("a house rule that names several things forbids each of them", () => {
  const rule = "pets, smoking or parties";
  const things = ["dogs", "smoking", "parties", "visitors"];
  expect(things.map((thing) => ruleAgainst(thing, [rule]))).toEqual([rule, rule, rule, undefined]);
  expect(ruleAgainst("pets and smoking", ["smoking"])).toBe("smoking");

  const forbids = ["pets or children under 10"];
  expect(ruleAgainstChildren({ children: 1, child_ages: [6] }, forbids)).toBe(forbids[0]);
  expect(ruleAgainstChildren({ children: 1, child_ages: [12] }, forbids)).toBeUndefined();
});

test.each([
  ["south_indian", "Indian", true],
  ["New American", "American", true],
  ["latin_american", "Latin American food", true],
  ["latin_american", "American", false],
  ["West Indian", "Indian", false],
])("a restaurant that lists %s serves %s: %s", (listed, wanted, serves) => {
  expect(servesCuisine([listed], wanted)).toBe(serves);
});
