import fc from "fast-check";
import { expect, test } from "vitest";
import { printable } from "./text.ts";

test("escape sequences go, and words in any script stay", () => {
  const text = "\u001b[2J\u001b]0;title\u0007東京\r\n\u202eदिल्ली\t₹2,00,000\b";
  expect(printable(text)).toBe("東京\nदिल्ली\t₹2,00,000");
});

test("no control character but a tab or a newline survives", () => {
  const unit = fc.constantFrom("\u001b", "\u009b", "\u0007", "\r", "\u007f", "[", "]", "2", "J");
  fc.assert(
    fc.property(fc.string({ unit }), (text) => /^[[\]2J]*$/.test(printable(text))),
    { seed: 2 },
  );
});
