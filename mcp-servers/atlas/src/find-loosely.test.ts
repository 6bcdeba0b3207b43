import { PlaceMatch } from "@tripmate/contracts";
import damerauLevenshtein from "damerau-levenshtein";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readAsset } from "./assets.ts";
import { createAtlasHandlers } from "./index.ts";
import { createSpeller } from "./spellings.ts";

const atlas = createAtlasHandlers({ TRIPMATE_OFFLINE: "1" });
const find = (name, options) => atlas.find_places({ names: [name], ...options }).results[0];
const loosely = (name, country) => find(name, { loosely: true, country }).matches;

describe("an airport", () => {
  it.each([
    ["JFK", "New York"],
    ["lhr", "London"],
    ["SFO", "San Francisco"],
    ["NRT", "Tokyo"],
    ["MXP", "Milan"],
    ["DPS", "Bali"],
    ["LON", "London"],
    ["PAR", "Paris"],
    ["tyo", "Tokyo"],
    ["OPO", "Porto"],
    ["Heathrow", "London"],
    ["london gatwick airport", "London"],
    ["O’Hare", "Chicago"],
    ["Narita", "Tokyo"],
    ["Charles de Gaulle", "Paris"],
  ])("%j stands for %s, only when asked loosely", (text, name) => {
    expect(loosely(text)[0]).toMatchObject({ name, matched: "airport" });
    expect(find(text).matches[0]?.name).not.toBe(name);
  });

  it("beats an obscure town only when its code is in capitals", () => {
    expect(loosely("SAN")[0]).toMatchObject({ name: "San Diego", matched: "airport" });
    expect(loosely("San")[0]).toMatchObject({ country: "ML", matched: "name" });
  });
});

describe("a misspelling", () => {
  it.each([
    ["barcalona", "Barcelona"],
    ["madird", "Madrid"],
    ["edinburg", "Edinburgh"],
    ["Lisbonn", "Lisbon"],
    ["Phillippinnes", "Philippines"],
    ["new yrok", "New York"],
  ])("%j is read as %s, only when asked loosely", (text, name) => {
    expect(loosely(text)[0]).toMatchObject({ name, matched: "spelling" });
    expect(find(text).matches[0]?.name).not.toBe(name);
  });

  it.each(["parish", "new work", "Rmoe", "Lsibonn", "Giethorn"])("is not read into %j", (text) => {
    expect(loosely(text).filter(({ matched }) => matched === "spelling")).toEqual([]);
  });

  it("keeps to the country that was asked for", () => {
    expect(loosely("barcalona", "VE")).toMatchObject([{ name: "Barcelona", country: "VE" }]);
  });

  it("is found by the quick search after any one or two slips", () => {
    const lines = String(readAsset("spellings.tsv")).trimEnd().split("\n");
    const long = lines.map((line) => line.split("\t")).filter(([key]) => /^[a-z]{10,}$/.test(key));
    const nearSpellings = createSpeller();
    const slip = fc.tuple(fc.nat(8), fc.nat(1), fc.constantFrom("", "a", "q", "z"));
    const slips = fc.array(slip, { minLength: 1, maxLength: 2 });
    const property = fc.property(fc.constantFrom(...long), slips, ([key, id], made) => {
      const typed = made.reduce(
        (text, [at, dropped, added]) => text.slice(0, at) + added + text.slice(at + dropped),
        key,
      );
      fc.pre(typed !== key);
      const { steps } = damerauLevenshtein(typed, key);
      expect(nearSpellings(typed)).toContainEqual({ id: Number(id), slips: steps });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it.each(["GOA", "USA", "UAE", "NYC", "RIO", "Roma", "Sevilla", "Paris, Texas", "Giethoorn"])(
  "reads %j the same either way",
  (text) => expect(loosely(text)).toEqual(find(text).matches),
);

it.each([
  ["Nice", true],
  ["Central Park", true],
  ["a fort", true],
  ["flexible", true],
  ["Kyoto", false],
  ["Nice Kyoto", false],
  ["", false],
])("tells whether %j is made of English words", (text, isWord) => {
  expect(find(text).is_word).toBe(isWord);
});

it("answers any text with valid places or none", () => {
  const property = fc.property(fc.string({ unit: "binary" }), (text) => {
    expect(PlaceMatch.array().max(5).safeParse(loosely(text)).error).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
