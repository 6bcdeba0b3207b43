import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { districtsOf, linksIn, townsOf } from "./links.ts";
import { parsePage } from "./listings.ts";
import { expandCurrencies, readRoomPrice } from "./price.ts";

const SEEDED = { seed: 20_261_225, numRuns: 100 };
const listing = (fields) => parsePage(`==See==\n* {{see | name=Mill | ${fields} }}`).listings[0];

test.each([
  ["url=https://mill.example/a", "https://mill.example/a"],
  ["url=javascript:alert(1)", null],
  ["url=ftp://mill.example", null],
  ["url=https://bank.example@mill.example", null],
  ["url=http://mill.example {{dead link|May 2020}}", null],
])("%s gives the link %s", (field, url) => {
  expect(listing(field).url).toBe(url);
});

test("a long description is cut at a sentence", () => {
  const { note } = listing(`content=${"The wheel still turns. ".repeat(50)}`);
  expect(note).toBe("The wheel still turns. ".repeat(10).trim());
});

test("a listing that is commented out is not read", () => {
  expect(parsePage("==See==\n<!-- {{see | name=Closed Mill }} -->").listings).toEqual([]);
});

test.each([
  ["{{EUR|80}}", "PT", 80, "EUR"],
  ["{{inr|1,50,000}}", "IN", 150_000, "INR"],
  ["{{THB|900-1,400}}", "TH", 900, "THB"],
  ["Doubles 60–90 €", "FR", 60, "EUR"],
  ["€79,50", "DE", 79.5, "EUR"],
  ["Rp 350.000", "ID", 350_000, "IDR"],
  ["Rs. 2500", "NP", 2500, "NPR"],
  ["$120", "CA", 120, "CAD"],
  ["US$35", "KH", 35, "USD"],
  ["Dorm bed £20, twin £65", "GB", 65, "GBP"],
])("a room at %s in %s costs %d %s", (text, country, amount, currency) => {
  expect(readRoomPrice(expandCurrencies(text), country)).toEqual({ amount, currency });
});

test.each(["$40", "€15 per person", "IDR 350k", "€1.5k", "€2 million", "Ask at the desk", ""])(
  "%j in Mexico is no certain room price",
  (text) => {
    expect(readRoomPrice(text, "MX")).toBeNull();
  },
);

describe("for any page", () => {
  const word = fc.stringMatching(/^[A-Z][a-z]{2,9}$/);

  test("well-formed listings are all read, whatever their layout", () => {
    const entry = fc.record({
      kind: fc.constantFrom("see", "do", "sleep"),
      name: word,
      label: word,
      generic: fc.boolean(),
      gap: fc.constantFrom("", " ", "\n"),
    });
    const write = ({ kind, name, label, generic, gap }) =>
      `* {{${generic ? `listing|type=${kind}` : kind}${gap}| name=${name}${gap}| alt=${gap}` +
      `| content=By '''the''' [[Target|${label}]]${gap}}}`;
    const readsBack = (entries) => {
      const { listings } = parsePage(`==Listed==\n${entries.map(write).join("\n")}`);
      expect(listings).toMatchObject(
        entries.map(({ kind, name, label }) => ({ kind, name, note: `By the ${label}` })),
      );
    };
    fc.assert(fc.property(fc.array(entry, { maxLength: 6 }), readsBack), SEEDED);
  });

  test("broken markup gives only bounded plain text and web links", () => {
    const markup = fc.constantFrom(
      ..."{{ }} [[ ]] [ ] | = ''' <b> <ref> </ref> <!-- --> &lt; {| |} {{EUR| {{convert|".split(
        " ",
      ),
      ...["\n==", "\n*", "\u202e", "\u001b", "https://a.example/", "data:x", "long ".repeat(70)],
    );
    const junk = fc
      .array(fc.oneof(markup, word, fc.string({ unit: "grapheme" })), { maxLength: 6 })
      .map((pieces) => pieces.join(""));
    let read = 0;
    const staysPlain = (name, content, url, lat) => {
      const fields = `name=A${name}|content=${content}|url=${url}|lat=${lat}|long=1`;
      const wikitext = `==Districts==\n${content}\n==See==\n* {{see|${fields}}}`;
      const page = { title: "Town", wikitext };
      for (const title of [...districtsOf(page), ...townsOf(page), ...linksIn(wikitext)]) {
        expect(title).not.toMatch(/[|#[\]{}\n]/);
      }
      for (const found of parsePage(wikitext).listings) {
        read++;
        expect(found.name).toMatch(/^[^<>[\]{}|\p{Cc}\p{Cf}]{1,100}$/u);
        expect(found.note ?? "").toMatch(/^[^<>[\]{}|\p{Cc}\p{Cf}]{0,240}$/u);
        expect(found.url ?? "https://").toMatch(/^https?:\/\/\S*$/);
        expect(Math.abs(found.at?.latitude ?? 0)).toBeLessThanOrEqual(90);
      }
    };
    fc.assert(fc.property(junk, junk, junk, junk, staysPlain), SEEDED);
    expect(read).toBeGreaterThan(20);
  });
});
