import { expect, test } from "vitest";
import { fromDefinition } from "./declared.ts";
import { serveOutsideAgent } from "./serve-outside.ts";

const GOOD = { name: "car_hire_agent", description: "Cars", when: "always", run: () => ({}) };

test("a declaration needs only a name, a description, when it runs and what it does", () => {
  expect(fromDefinition(GOOD).profile).toMatchObject({
    title: "Car hire",
    after: null,
    tools: [],
    version: 1,
    depends_on: expect.arrayContaining(["stops", "travellers"]),
  });
});

test.each([
  [undefined, "the default export: must be defineAgent"],
  [{ ...GOOD, name: "Car Hire" }, "name: must be 2 to 40 small letters"],
  [{ ...GOOD, description: undefined }, "description:"],
  [{ ...GOOD, when: ["car"] }, 'when: must be "always" or { keywords'],
  [{ ...GOOD, when: { keywords: [] } }, "when.keywords:"],
  [{ ...GOOD, dependsOn: ["colour"] }, "dependsOn.0:"],
  [{ ...GOOD, run: "later" }, "run: must be a function"],
  [{ ...GOOD, before: "hotel_agent" }, "before: is not a known field"],
])("a bad declaration is refused by its field (%#)", (declaration, message) => {
  expect(() => fromDefinition(declaration)).toThrow(message);
});

test.each(["hotel_agent", "final_agent", "human_approval", "supervisor", "gateway", "constructor"])(
  "the name %s is the fleet's own",
  (name) => {
    expect(() => serveOutsideAgent(fromDefinition({ ...GOOD, name }))).toThrow("is taken by");
  },
);
