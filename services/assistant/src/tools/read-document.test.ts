import fc from "fast-check";
import { expect, it } from "vitest";
import { pagesOf } from "./read-document.ts";

it("cuts any document into whole-character pages that add up to it", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "\n", "é", "🧳"),
    maxLength: 200,
    size: "max",
  });
  const addsUp = (document, length) => {
    const pages = pagesOf(document, length);
    expect(pages.join("")).toBe(document);
    expect(pages.filter((page) => page.length > length || !page.isWellFormed())).toEqual([]);
  };
  fc.assert(fc.property(text, fc.integer({ min: 2, max: 40 }), addsUp), { seed: 11, numRuns: 100 });
});
