import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { decodeText, NotTextError } from "./text.ts";

const TEXTS = ["Málaga", "café", "€120", "it’s", "Århus", "Tromsø", "Hôtel;Prix\r\nCrème;12,50 €"];

it.each([
  ["utf-8", false],
  ["utf-8", true],
  ["utf-16le", true],
  ["utf-16be", true],
  ["windows-1252", false],
])("reads short texts in %s (byte order mark: %s)", (encoding, addBOM) => {
  expect(TEXTS.map((text) => decodeText(iconv.encode(text, encoding, { addBOM })))).toEqual(TEXTS);
});

it("reads any text that PowerShell saves", () => {
  const comesBack = (text) => decodeText(Buffer.from(`\ufeffa${text}`, "utf16le")) === `a${text}`;
  fc.assert(fc.property(fc.string({ unit: "grapheme" }), comesBack), { seed: 3, numRuns: 100 });
});

it("refuses a binary file", () => {
  expect(() => decodeText(Buffer.from("504b030414000000080000002100", "hex"))).toThrow(
    NotTextError,
  );
});
