import fc from "fast-check";
import { expect, it } from "vitest";
import { encodeState, MOST_STATE_BYTES, stateJsonOf } from "./stored-state.ts";

const plan = { days: Array.from({ length: 300 }, (_, day) => `Day ${day}: 京都, café 🍵`) };

it("reads back any state, and never stores more than its JSON", () => {
  const states = fc.record({ value: fc.jsonValue(), text: fc.string({ unit: "binary" }) });
  const property = fc.property(states, fc.nat(500), fc.boolean(), (part, copies, atRest) => {
    const state = Array(copies).fill(part);
    const json = JSON.stringify(state);
    const stored = encodeState(state, { atRest });
    expect(stateJsonOf(stored)).toBe(json);
    expect(Buffer.byteLength(stored)).toBeLessThanOrEqual(Buffer.byteLength(json));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it("compresses a large state at rest, and no other", () => {
  const json = JSON.stringify(plan);
  expect(encodeState(plan, { atRest: true }).length).toBeLessThan(json.length / 4);
  expect(encodeState(plan, { atRest: false })).toBe(json);
  expect(encodeState("a".repeat(1000), { atRest: true })).toBe(`"${"a".repeat(1000)}"`);
});

it("limits a state by its bytes, however well it would compress", () => {
  const largest = "é".repeat(MOST_STATE_BYTES / 2 - 1);
  expect(JSON.parse(stateJsonOf(encodeState(largest, { atRest: true })))).toBe(largest);
  expect(() => encodeState(`${largest}a`, { atRest: true })).toThrow("the limit is 4000000");
});
