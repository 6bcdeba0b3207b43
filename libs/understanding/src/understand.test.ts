import fc from "fast-check";
import { expect, test } from "vitest";
import { useReader } from "./reading.fixture.ts";

const requirementsOf = useReader();
const RUNS = { seed: 12, numRuns: 150 };

const PHRASES =
  `5 days|2 nights in|Rome|from Oslo|then Florence|not Venice|for two|kids aged 4 and 9|3-9 May|
  €1,200|by train|no museums|the Louvre|JFK → LHR|hotel is booked|meeting Tuesday 9am|we went last year|
  Kind regards|ｆｉｖｅ|½|São Paulo|東京|👍|\u200b|e\u0301|(|)|?|,|.|\n`.split("|");
const texts = fc
  .array(
    fc.oneof(
      { weight: 5, arbitrary: fc.constantFrom(...PHRASES) },
      fc.string({ unit: "grapheme" }),
    ),
  )
  .map((parts) => parts.join(" "));

test("every quote stands in the text, at its offset", async () => {
  const property = fc.asyncProperty(texts, async (text) => {
    for (const { quote, offset } of await requirementsOf(text)) {
      expect(text.slice(offset, offset + quote.length)).toBe(quote);
    }
  });
  await fc.assert(property, RUNS);
});

test("a sentence of unknown words is reported, wherever it stands", async () => {
  const sentences = ["5 days in Rome", "From Oslo", "We are 3 adults", "No museums", "By train"];
  const requests = fc.shuffledSubarray([...sentences, "Glorp the vexing"], { minLength: 6 });
  const property = fc.asyncProperty(requests, async (parts) => {
    const requirements = await requirementsOf(parts.join(". "));
    const unread = requirements.filter(({ kind }) => kind === "other");
    expect(unread).toMatchObject([{ quote: "Glorp the vexing" }]);
  });
  await fc.assert(property, { ...RUNS, numRuns: 40 });
});

test("reports the rest of a text that says too many things", async () => {
  const requirements = await requirementsOf(`4 days in Rome. ${"By train. ".repeat(700)}`);
  expect(requirements.length).toBeLessThan(130);
  expect(requirements.at(-1)).toMatchObject({
    kind: "other",
    reason: expect.stringMatching(/first 120/),
  });
});
