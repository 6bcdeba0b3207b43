import { createAtlasHandlers } from "@tripmate/mcp-atlas";
import { distanceKm } from "@tripmate/travel/geo";
import { countries } from "countries-list";
import { describe, expect, test } from "vitest";
import countryFacts from "world-countries";
import { loadDestinations, mostDaysAt } from "./destinations.ts";
import { createGuideHandlers } from "./index.ts";
import { isSameSight, keyOf } from "./names.ts";
import { loadPrices } from "./prices.ts";
import { findDestination } from "./where.ts";

const destinations = loadDestinations();
const guide = createGuideHandlers({ TRIPMATE_OFFLINE: "1" });
const repeated = (values) => values.filter((value, index) => values.indexOf(value) !== index);
const failing = (holds) => destinations.filter((place) => !holds(place)).map(({ name }) => name);

describe("the data", () => {
  test("covers at least 250 destinations, on six continents", () => {
    expect(destinations.length).toBeGreaterThanOrEqual(250);
    expect(new Set(destinations.map(({ country }) => countries[country].continent)).size).toBe(6);
  });

  test("gives each name to one place, and each rank in a country to one place", () => {
    const names = destinations.flatMap(({ name, aliases }) => [name, ...aliases].map(keyOf));
    expect(repeated(names)).toEqual([]);
    expect(repeated(destinations.map(({ country, rank }) => `${country} ${rank}`))).toEqual([]);
  });

  test("is found again from the name and position that the atlas gives each place", () => {
    const atlas = createAtlasHandlers({ TRIPMATE_OFFLINE: "1" });
    const isFound = (destination) => {
      const { name, country } = destination;
      const [near] = atlas.find_places({ names: [name], country }).results[0].matches;
      return (
        near &&
        distanceKm(near, destination.at) <= (near.kind === "city" ? 25 : 150) &&
        findDestination(destinations, { place: near.name, country, near }) === destination
      );
    };
    expect(failing(isFound)).toEqual([]);
  });

  test("has sights enough for each usual stay, all within a day's reach", () => {
    expect(failing((place) => mostDaysAt(place) >= place.idealDays)).toEqual([]);
    const isInReach = ({ at, sights }) =>
      sights.every((one) => !one.at || distanceKm(at, one.at) <= (one.hours >= 6 ? 250 : 60));
    expect(failing(isInReach)).toEqual([]);
  });

  test("has eleven days of sights where people stay for a week or two", () => {
    const others = ["Orlando", "Dubai", "Madeira", "Malta", "Rhodes"];
    const isResort = ({ name, interests, idealDays }) =>
      others.includes(name) || (interests[0] === "beach" && idealDays >= 4);
    expect(destinations.filter(isResort).length).toBeGreaterThan(40);
    expect(failing((place) => !isResort(place) || mostDaysAt(place) >= 11)).toEqual([]);
  });

  test("has days warmer than nights, an area for each style, and no sight twice", () => {
    expect(failing(({ climate }) => climate.high.every((c, i) => c > climate.low[i]))).toEqual([]);
    expect(failing(({ areas }) => repeated(areas.map((a) => a.style)).length === 0)).toEqual([]);
    const isDistinct = ({ sights }) => repeated(sights.map((s) => keyOf(s.name))).length === 0;
    expect(failing(isDistinct)).toEqual([]);
  });

  test("prices every country and territory, each style above the last", () => {
    const prices = loadPrices();
    expect([...prices.keys()].sort()).toEqual(countryFacts.map(({ cca2 }) => cca2).sort());
    for (const { budget, "mid-range": middle, luxury } of prices.values()) {
      for (const item of Object.keys(budget)) {
        expect(0 < budget[item] && budget[item] < middle[item]).toBe(true);
        expect(middle[item]).toBeLessThan(luxury[item]);
      }
    }
  });
});

describe("offline", () => {
  const offline = "Sights and stays were not checked against Wikivoyage.";

  test.each([
    ["Bombay", "Gateway of India"],
    [" sao PAULO ", "MASP"],
    ["nyc", "Central Park"],
    ["Kobenhavn", "Nyhavn"],
    ["Paris, France", "Eiffel Tower"],
  ])("%j has sights, labelled as estimates, and a gap", async (place, first) => {
    const { sights, gaps } = await guide.get_sights({ place });
    expect(sights[0].name).toBe(first);
    expect(sights[0].source.name).toContain("model-written");
    expect(gaps).toEqual([offline]);
  });

  test.each([
    { place: "Paris", country: "US" },
    { place: "Washington", country: "US", near: { latitude: 37.13, longitude: -113.51 } },
  ])("a namesake gets nothing of the famous $place", async (where) => {
    expect(await guide.get_stays(where)).toEqual({
      stays: [],
      gaps: [offline, `The guide has nothing on where to stay in ${where.place}.`],
    });
  });
});

test("climate is for the months asked, or all, and a country's names its city", () => {
  expect(guide.get_climate({ place: "Dubai", months: [7] }).reports).toMatchObject([
    { place: "Dubai", kind: "typical", month: 7, summary: "Very hot and dry", high_c: 41 },
  ]);
  const places = guide.get_climate({ place: "Japan" }).reports.map(({ place }) => place);
  expect(places).toEqual(Array(12).fill("Tokyo"));
  expect(guide.get_climate({ place: "Atlantis" }).reports).toEqual([]);
});

test("a dear city costs more than its country, and an unknown town the same", () => {
  const room = (place) => guide.get_price_level({ country: "US", place }).usd.budget.room;
  expect(room("New York City")).toBeGreaterThan(room(undefined));
  expect(room("Paris")).toBe(room(undefined));
});

describe("suggestions", () => {
  const suggest = (wanted) =>
    guide.suggest_destinations({ limit: 4, ...wanted }).destinations.map(({ name }) => name);

  test("a country's come in the order of a first visit", () => {
    expect(suggest({ country: "JP" })).toEqual(["Tokyo", "Kyoto", "Osaka", "Hiroshima"]);
    expect(suggest({ country: "TV" })).toEqual([]);
  });

  test("interests in people's words and the season both count", () => {
    const beaches = (month) => suggest({ interests: ["Beaches"], month, limit: 3 });
    expect(beaches(1)).toContain("Maldives");
    expect(beaches(7)).toContain("Bali");
    expect(beaches(7)).not.toContain("Maldives");
    expect(suggest({ country: "IN", interests: ["trekking"], month: 7 })).toContain("Leh");
  });
});

test.each([
  ["Topkapı Palace", "Topkapi", true],
  ["St Paul's Cathedral", "Cathedral of Saint Paul’s", true],
  ["Central Park", "Central Park Zoo", false],
  ["Peace Memorial Park", "Peace Memorial Museum", false],
])("%s and %s are one sight: %s", (first, second, same) => {
  expect(isSameSight(first, second)).toBe(same);
});
