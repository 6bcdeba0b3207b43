import { PlaceMatch } from "@tripmate/contracts";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readAsset } from "./assets.ts";
import { findPlaces } from "./find-places.ts";
import { Gazetteer } from "./gazetteer.ts";
import { nameKey } from "./name-key.ts";

const atlas = new Gazetteer();
const likeliest = (text, country) => findPlaces(atlas, text, country)[0];

describe("the likeliest place", () => {
  it.each([
    ["Nepal", "Nepal", "country", "NP"],
    ["u.s.a.", "United States", "country", "US"],
    ["the uk", "United Kingdom", "country", "GB"],
    ["Holland", "Netherlands", "country", "NL"],
    ["TURKIYE", "Türkiye", "country", "TR"],
    ["Allemagne", "Germany", "country", "DE"],
    ["trinidad & tobago", "Trinidad and Tobago", "country", "TT"],
    ["Georgia", "Georgia", "country", "GE"],
    ["Singapore", "Singapore", "city", "SG"],
    ["Bali", "Bali", "region", "ID"],
    ["goa", "Goa", "region", "IN"],
    ["the Algarve", "Algarve", "region", "PT"],
    ["Colorado", "Colorado", "region", "US"],
    ["Kyoto", "Kyoto", "city", "JP"],
    ["Bombay", "Mumbai", "city", "IN"],
    ["nyc", "New York", "city", "US"],
    ["New York City", "New York", "city", "US"],
    ["Washington, D.C.", "Washington", "city", "US"],
    [" sao  paulo ", "São Paulo", "city", "BR"],
    ["Köln", "Cologne", "city", "DE"],
    ["st moritz", "St. Moritz", "city", "CH"],
    ["Xi’an", "Xi'an", "city", "CN"],
    ["東京", "Tokyo", "city", "JP"],
    ["Valencia", "Valencia", "city", "ES"],
    ["Granada", "Granada", "city", "ES"],
    ["Queenstown", "Queenstown", "city", "NZ"],
    ["Rājkot", "Rajkot", "city", "IN"],
    ["Giethoorn", "Giethoorn", "city", "NL"],
  ])("for %j is %s", (text, name, kind, country) => {
    expect(likeliest(text)).toMatchObject({ name, kind, country });
  });

  it("comes before its namesakes, and own names before aliases", () => {
    const [first, second] = findPlaces(atlas, "Paris");
    expect(first).toMatchObject({ country: "FR", matched: "name", well_known: true });
    expect(second).toMatchObject({ region: "Texas", matched: "name", well_known: false });
    expect(likeliest("Bombay").matched).toBe("alias");
  });

  it("is in the country that was asked for", () => {
    expect(likeliest("Valencia", "VE")).toMatchObject({ country: "VE", kind: "city" });
  });

  it("has its time zone and today's currency", () => {
    expect(likeliest("Bali")).toMatchObject({ time_zone: "Asia/Makassar", currency: "IDR" });
    expect(likeliest("Bulgaria").currency).toBe("EUR");
  });
});

describe("a qualifier", () => {
  it.each([
    ["Paris, Texas", { region: "Texas" }],
    ["paris tx", { region: "Texas" }],
    ["Paris (France)", { country: "FR" }],
    ["Portland, OR", { region: "Oregon" }],
    ["portland, or", { region: "Oregon" }],
    ["Portland, ME, USA", { region: "Maine" }],
    ["London, ON", { country: "CA" }],
    ["Athens, Georgia", { country: "US" }],
    ["Lagos Portugal", { country: "PT" }],
    ["Oia, Santorini", { name: "Oia" }],
    ["Siena, Toscana", { name: "Siena" }],
  ])("picks the place in %j", (text, place) => {
    expect(likeliest(text)).toMatchObject(place);
  });

  it.each(["Kyoto, Osaka", "Mykonos, Santorini", "France, Italy", "Tokyo, Peru", "Lebanon, in"])(
    "is not read into %j",
    (text) => expect(findPlaces(atlas, text)).toEqual([]),
  );
});

it.each([
  "",
  " , ",
  "us",
  "room",
  "island",
  "soul",
  "Asia",
  "the best",
  "to go",
  "Toky",
  "constructor",
])("finds no place in %j", (text) => expect(findPlaces(atlas, text)).toEqual([]));

describe("for any name in the atlas", () => {
  const keys = String(readAsset("names.tsv"))
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t")[0]);
  const anyKey = fc.nat(keys.length - 1).map((line) => keys[line]);

  it("the search finds it, from the first line to the last", () => {
    const property = fc.property(anyKey, (key) => {
      expect(PlaceMatch.array().min(1).safeParse(atlas.named(key)).error).toBeUndefined();
    });
    fc.assert(property, { seed: 1, numRuns: 500, examples: [[keys[0]], [keys.at(-1)]] });
  });

  it("case, spacing and Unicode form make no difference", () => {
    const property = fc.property(anyKey, (key) => {
      const { name } = atlas.named(key)[0];
      const typed = ` ${name.toUpperCase().normalize("NFD").replaceAll(" ", "\u00a0 ")}!`;
      expect(nameKey(typed)).toBe(nameKey(name));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

it("answers any text with valid places or none", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary", maxLength: 5 }),
    fc.constantFrom("Paris", "the", "US", ",", "(", " ", "\t", "\n"),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const matches = findPlaces(atlas, pieces.join(""));
    expect(PlaceMatch.array().max(5).safeParse(matches).error).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
