import fc from "fast-check";
import { expect, test } from "vitest";
import { amountIn } from "./price.ts";

test.each([
  ["118€", "EUR", 118],
  ["kr. 1.200,-", "DKK", 1200],
  ["Rs. 1,23,456", "INR", 123_456],
  ["KWD 45.500", "KWD", 45.5],
  ["KWD 1,200", "KWD", 1200],
  ["Sold out", "EUR", undefined],
  ["€90 - €120", "EUR", undefined],
])("%s in %s is %s", (formatted, currency, amount) => {
  expect(amountIn(formatted, currency)).toBe(amount);
});

test("any locale's way of writing a price is read back", () => {
  const locales = "en-GB en-IN de-DE de-CH fr-FR pt-BR sv-SE ja-JP ar-EG fa-IR bn-BD".split(" ");
  const formats = locales.flatMap((locale) =>
    [0, 2].map((digits) => {
      const fraction = { minimumFractionDigits: digits, maximumFractionDigits: digits };
      const format = new Intl.NumberFormat(locale, {
        style: "currency",
        currency: "EUR",
        ...fraction,
      });
      return { format, digits };
    }),
  );
  const cents = fc.integer({ min: 1, max: 99_999_999 });
  const property = fc.property(fc.constantFrom(...formats), cents, ({ format, digits }, units) => {
    const amount = units / 10 ** digits;
    expect(amountIn(format.format(amount), "EUR")).toBe(amount);
  });
  fc.assert(property, { seed: 15, numRuns: 300 });
});
