import fc from "fast-check";
import { expect, it } from "vitest";
import { PromptTooLong } from "./model.ts";
import { fitPrompt } from "./prompt.ts";

const LIMITS = { contextTokens: 4096, replyTokens: 1500 };
const trip = { destinations: ["Kyoto", "Osaka"], days: 7, budget: { amount: 200000 } };
const results = (count, size) =>
  Array.from({ length: count }, (_, rank) => ({ rank, text: "quiet room ".repeat(size / 11) }));

function fit(material, limits = LIMITS) {
  const prompt = fitPrompt({ name: "hotel", ...material }, ["Pick a stay."], limits);
  return { ...prompt, sent: JSON.parse(prompt.messages[1].content) };
}

it("keeps the constraints and the best of 100 KB of results, from every list", () => {
  const evidence = { web: results(100, 500), guide: results(100, 500) };
  const { sent, tokens } = fit({ data: { trip }, evidence });

  expect(tokens).toBeLessThanOrEqual(4096 - 1500);
  expect(sent.trip).toEqual(trip);
  expect(sent.web.length).toBeGreaterThan(3);
  expect(sent.web).toEqual(evidence.web.slice(0, sent.web.length));
  expect(sent.guide).toHaveLength(sent.web.length);
});

it("shortens one huge result instead of dropping it", () => {
  const { sent } = fit({ data: { trip }, evidence: { web: results(1, 100_000) } });
  expect(sent.web[0].text).toMatch(/^quiet room .* \[…\] /);
});

it.each(["go to 12 ", "京都と大阪", "🏝️"])("keeps both ends of 8,000 characters of %j", (unit) => {
  const query = `Plan Kyoto. ${unit.repeat(7950 / unit.length)} No flights.`;
  const { sent, tokens } = fit({ data: { query, trip }, evidence: { web: results(9, 200) } });

  expect(tokens).toBeLessThanOrEqual(4096 - 1500);
  expect(sent.query).toMatch(/^Plan Kyoto\..* \[…\] .*No flights\.$/u);
  expect(sent.query).not.toMatch(/\p{Surrogate}/u);
  expect(sent.trip).toEqual(trip);
  expect(sent.web).toHaveLength(3);
});

it.each([4093, 4094, 4095, 4096])("cuts between words in a context of %i", (contextTokens) => {
  const query = Array(1000).fill("about 45,000 rupees").join(" ");
  const { sent } = fit({ data: { query } }, { ...LIMITS, contextTokens });
  expect(new Set(sent.query.split(" "))).toEqual(new Set(["about", "45,000", "rupees", "[…]"]));
});

it("refuses sooner than cut a verbatim text or the constraints", () => {
  expect(() => fit({ data: { text: "京".repeat(8000) }, verbatim: true })).toThrow(PromptTooLong);
  expect(() => fit({ data: { stops: results(900, 50) } })).toThrow(/CONTEXT_TOKENS/);
});

it("stays within any context whatever the query and the results", () => {
  const text = fc.string({ unit: "grapheme", maxLength: 600, size: "max" });
  const context = fc.integer({ min: 2048, max: 9000 });
  const property = fc.property(text, fc.array(text), context, (query, web, contextTokens) => {
    const limits = { contextTokens, replyTokens: 500 };
    const { sent, tokens } = fit({ data: { query, trip }, evidence: { web } }, limits);

    expect(tokens + 500).toBeLessThanOrEqual(contextTokens);
    expect(sent.trip).toEqual(trip);
  });
  fc.assert(property, { seed: 24, numRuns: 40 });
});
