import fc from "fast-check";
import { expect, it } from "vitest";
import { fitHistory, tokensOf } from "./history.ts";

const options = { seed: 11, numRuns: 100 };
const words = (most) => fc.nat(most).map((count) => "word ".repeat(count));
const result = fc.option(fc.record({ text: words(1500) }));
const call = fc.record({
  id: fc.uuid(),
  name: fc.constant("tool"),
  arguments: fc.constant("{}"),
  result,
});
const round = fc.record({ text: words(100), calls: fc.array(call, { maxLength: 2 }) });
const exchange = fc.record({ question: words(50), rounds: fc.array(round, { maxLength: 3 }) });

it("fits any history, keeping the question, and every call beside its result", () => {
  const fits = (earlier, current, room) => {
    const messages = fitHistory(earlier, current, room);
    expect(tokensOf(messages)).toBeLessThanOrEqual(room);
    expect(messages[0].role).toBe("user");
    expect(messages.findLast(({ role }) => role === "user").content).toBe(current.question);
    const called = messages.flatMap((message) => message.calls?.map(({ id }) => id) ?? []);
    expect(messages.flatMap(({ callId }) => callId ?? [])).toEqual(called);
  };
  const room = fc.integer({ min: 1000, max: 6000 });
  fc.assert(fc.property(fc.array(exchange, { maxLength: 5 }), exchange, room, fits), options);
});

it("gives nothing when the question alone is too long", () => {
  expect(fitHistory([], { question: "word ".repeat(500), rounds: [] }, 100)).toBeNull();
});
