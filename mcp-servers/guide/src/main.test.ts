import { GUIDE_TOOLS } from "@tripmate/contracts";
import { bundledServer, connectOverStdio } from "@tripmate/testing/own-mcp";
import { startWikivoyage } from "@tripmate/testing/wikivoyage";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { PAGES } from "./wikivoyage/pages.fixture.ts";

let client, wiki;

beforeAll(async () => {
  wiki = await startWikivoyage(PAGES);
  client = await connectOverStdio([bundledServer("guide")], {
    WIKIVOYAGE_URL: wiki.service.url,
    WIKIVOYAGE_CONTACT: "ops@example.com",
  });
});

afterAll(async () => {
  await client.close();
  await wiki.service.close();
});

async function call(name, args) {
  const result = await client.callTool({ name, arguments: args });
  return GUIDE_TOOLS[name].output.parse(result.structuredContent);
}
const namesOf = (items) => items.map(({ name }) => name);
const sightNames = async (where) => namesOf((await call("get_sights", where)).sights);

test("lists every tool of its contract", async () => {
  expect(namesOf((await client.listTools()).tools)).toEqual(Object.keys(GUIDE_TOOLS));
});

describe("sights", () => {
  const tokyo = { place: "Tokyo", country: "JP" };

  test("a famous sight comes first, described by Wikivoyage and credited to its page", async () => {
    const { sights, tips, gaps } = await call("get_sights", tokyo);
    expect(gaps).toEqual([]);
    expect(sights[0]).toMatchObject({
      name: "Senso-ji",
      note: "A temple near the river.",
      hours: 2,
      at: { latitude: 35.7148, longitude: 139.7967 },
      url: "https://sensoji.example/",
      source: {
        kind: "live",
        name: "Wikivoyage (CC BY-SA 4.0)",
        url: "https://en.wikivoyage.org/wiki/Tokyo/Asakusa",
      },
    });
    expect(sights[1]).toMatchObject({ name: "Meiji Shrine", note: "In a wood." });
    expect(sights[2].source.kind).toBe("estimate");
    expect(tips.at(-1)).toBe(
      "Carry a torch in case of earthquakes. From Wikivoyage (CC BY-SA 4.0).",
    );
  });

  test("districts add theirs once each, highlights first, without yearly events", async () => {
    const { sights } = await call("get_sights", tokyo);
    const added = sights.filter(({ hours }) => hours === null);
    expect(namesOf(added)).toEqual(["Kite Museum", "Corner Shrine", "Button Gallery"]);
    expect(added[0]).toMatchObject({ area: "Asakusa", tags: ["museums"], url: null });
  });

  test("a museum does not describe the site that it is named after", async () => {
    const [site, museum] = (await call("get_sights", { place: "Athens" })).sights;
    expect(site).toMatchObject({ name: "Acropolis", source: { kind: "estimate" } });
    expect(museum).toMatchObject({ name: "Acropolis Museum", note: "Indoors." });
  });

  test("an island takes the sights of its towns, through a redirect and in any case", async () => {
    expect(await sightNames({ place: " ISLE  verte", country: "PT" })).toEqual(["Old Lighthouse"]);
  });

  test.each(["Atlantis", "Paris|Tokyo", "User:Someone"])(
    "nothing is found for %s",
    async (place) => {
      expect(await call("get_sights", { place })).toEqual({
        sights: [],
        tips: [],
        gaps: [`The guide has nothing on what to see in ${place}.`],
      });
    },
  );
});

describe("places of one name", () => {
  test("the country picks the page", async () => {
    expect(await sightNames({ place: "Paris", country: "CA" })).toEqual(["Cobble Mill"]);
    expect(await sightNames({ place: "Paris, USA" })).toEqual(["Catfish Hall"]);
    expect(await sightNames({ place: "Paris", country: "KI" })).toEqual([]);
  });

  test("coordinates pick among those of one country", async () => {
    const near = { latitude: 33.66, longitude: -95.55 };
    expect(await sightNames({ place: "Paris", country: "US", near })).toEqual(["Hatted Tower"]);
  });

  test("with neither, a famous place is taken and an obscure one is asked about", async () => {
    const names = await sightNames({ place: "paris" });
    expect(names.filter((name) => name.includes("Louvre"))).toEqual(["Louvre"]);
    const { gaps } = await call("get_sights", { place: "Springfield" });
    expect(gaps[0]).toBe("Wikivoyage has several places called Springfield: name the country.");
  });
});

describe("stays", () => {
  test.each([
    ["budget", "Reed Hostel", 8000, "Asakusa"],
    [undefined, "Hotel Maple", 14_000, "Shinjuku"],
    ["luxury", "Heron Palace", 60_000, "Ginza"],
  ])("style %s gets its hotel, then its area", async (style, hotel, amount, area) => {
    const { stays } = await call("get_stays", { place: "Tokyo", country: "JP", style });
    expect(stays.slice(0, 2)).toMatchObject([
      { kind: "hotel", name: hotel, price: { amount, currency: "JPY" } },
      { kind: "area", name: area, price: null },
    ]);
  });

  test("a place outside the built-in guide offers its districts as areas", async () => {
    const { stays } = await call("get_stays", { place: "Green Island", country: "PT" });
    expect(stays).toMatchObject([
      { kind: "hotel", name: "Casa Feto", price: { amount: 80, currency: "EUR" } },
      { kind: "area", name: "Port Fern" },
    ]);
  });
});

test("requests name the operator's contact", async () => {
  await call("get_sights", { place: "Nowhere" });
  expect(new Set(wiki.userAgents)).toEqual(new Set(["TripMate/1.0 (ops@example.com)"]));
});

test.each([
  ["get_sights", { place: "x".repeat(101) }, /place/],
  ["get_climate", { place: "Rome", months: [13] }, /months/],
  ["get_price_level", { country: "ZZ" }, /ZZ is not an ISO 3166 country code/],
])("%s refuses bad input and names it", async (name, args, message) => {
  const result = await client.callTool({ name, arguments: args });
  expect(result.isError).toBe(true);
  expect(result.content[0].text).toMatch(message);
});
