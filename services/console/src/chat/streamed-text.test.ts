import { expect, test } from "vitest";
import { applyDelta, NOTHING_STREAMED, textOf } from "./streamed-text.ts";

const after = (...deltas) =>
  textOf(
    deltas
      .map(([turn, round, offset, text]) => ({ turn, round, offset, text }))
      .reduce(applyDelta, NOTHING_STREAMED),
  );

test("a second attempt overwrites the first, and rounds become paragraphs", () => {
  const retried = [
    [1, 1, 0, "Let me th"],
    [1, 1, 0, "Looking"],
    [1, 1, 7, " it up."],
  ];
  expect(after(...retried, [1, 2, 0, "Found."])).toBe("Looking it up.\n\nFound.");
});

test("a new turn starts empty", () => {
  expect(after([1, 1, 0, "Old"], [2, 2, 0, "New"])).toBe("New");
});
