import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createNarrator } from "./narrator.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Narrates a reply that grows by `piece` every 50 ms. */
function narrate(piece, times) {
  const events = [];
  const narrator = createNarrator({ report: async (_, data) => events.push(data) }, {});
  let text = "";
  for (let time = 0; time < times; time++) {
    narrator.hear((text += piece));
    vi.advanceTimersByTime(50);
  }
  const shown = () => events.reduce((all, one) => all.slice(0, one.offset) + one.text, "");
  return { events, shown, text, narrator };
}

test("a long reply is told live up to a limit, and the rest once it is whole", async () => {
  const { shown, text, narrator } = narrate("a".repeat(1000), 200);
  expect(shown().length).toBeGreaterThan(45_000);
  expect(shown().length).toBeLessThanOrEqual(50_000);
  await narrator.finish(text);
  expect(shown()).toBe(text);
});

test("a reply that trickles for ten minutes makes about a thousand events", () => {
  const { events, shown } = narrate("a", 12_000);
  expect(events.length).toBeLessThan(1100);
  expect(shown().length).toBeGreaterThan(11_900);
});
