// The guide's routes and islands, held against the atlas and the legs that are planned between them.
import { createAtlasHandlers } from "@tripmate/mcp-atlas";
import { distanceKm } from "@tripmate/travel/geo";
import { planLegs } from "@tripmate/travel/legs";
import { briefFor } from "@tripmate/travel/plan.fixture";
import { remembering } from "@tripmate/travel/remembering";
import { describe, expect, test } from "vitest";
import { loadDestinations, mostDaysAt } from "./destinations.ts";
import { loadRoutes } from "./routes.ts";

const atlas = createAtlasHandlers({ TRIPMATE_OFFLINE: "1" });
const destinations = loadDestinations();
const routes = loadRoutes(destinations);
const inGuide = (name) => destinations.find((destination) => destination.name === name);

const placeNamed = remembering(
  (name) =>
    atlas.find_places({ names: [name], country: inGuide(name)?.country }).results[0].matches[0],
);

function legBetween(...names) {
  const [from, to] = names.map(placeNamed);
  const gateways = [from, to].map((place) => ({
    place: place.name,
    airport: atlas.find_airports(place).airports[0],
  }));
  return planLegs(briefFor(from, [to]), gateways)[0];
}

describe("the touring routes", () => {
  const failing = (holds) => routes.filter((route) => !holds(route)).map(({ name }) => name);

  test("are what the atlas first takes their names for", () => {
    expect(routes.length).toBeGreaterThanOrEqual(43);
    const isKnown = ({ name, country, stops }) => {
      const area = placeNamed(name);
      const isNear = stops.some((stop) => distanceKm(stop, area) < 350);
      return area.name === name && area.kind === "region" && area.country === country && isNear;
    };
    expect(failing(isKnown)).toEqual([]);
  });

  test("stop where the atlas has the place, and the guide has sights for the nights", () => {
    const holds = (stop) => {
      const place = atlas.find_places({ names: [`${stop.name}, ${stop.country}`] }).results[0]
        .matches[0];
      return (
        place && distanceKm(place, stop) <= 25 && mostDaysAt(inGuide(stop.name)) >= stop.nights
      );
    };
    expect(failing(({ stops }) => stops.every(holds))).toEqual([]);
  });

  test("leave each stop a night at any length, and never drop the start of a loop", () => {
    const hasNights = ({ stops, fewest_days }) =>
      stops.every((stop) => {
        const days = Math.max(stop.from_days, fewest_days);
        return stops.filter(({ from_days }) => from_days <= days).length < days;
      });
    expect(failing(hasNights)).toEqual([]);
    expect(failing(({ loops, stops }) => !loops || stops[0].from_days === 1)).toEqual([]);
  });
});

describe("islands", () => {
  /** Destinations that no bridge or tunnel joins to another, and that have an airport. */
  const WITH_AIRPORT =
    `Azores, Bali, Bridgetown, Cebu, Corfu, Corsica, Crete, El Nido, Fiji, Fuerteventura,
    Gran Canaria, Havana, Hobart, Honolulu, Ibiza, Jeju, Koh Samui, Kos, Langkawi, Lanzarote, Madeira,
    Maldives, Mallorca, Malta, Manila, Maui, Mauritius, Menorca, Montego Bay, Mykonos, Nassau, Naxos,
    Okinawa, Oranjestad, Paros, Punta Cana, Rhodes, San Juan, Santorini, Sardinia, Seychelles,
    Tenerife, Zakynthos, Zanzibar`.split(/,\s+/);
  const WITHOUT = ["Capri", "Gili Islands", "Hvar", "Koh Lanta", "Korčula", "Phi Phi Islands"];

  test("are reached from the guide's other places only by sea or air", () => {
    const legs = [...WITH_AIRPORT, ...WITHOUT].flatMap((island) =>
      destinations
        .filter(({ name, at }) => name !== island && distanceKm(at, inGuide(island).at) < 700)
        .map(({ name }) => planLegs(briefFor(placeNamed(name), [placeNamed(island)]), [])[0]),
    );
    expect(legs.length).toBeGreaterThan(200);
    expect(legs.filter(({ mode, by }) => mode === "ground" && by !== "ferry")).toEqual([]);
  });

  test.each(WITH_AIRPORT)("%s is flown to directly", (island) => {
    expect(legBetween("Moscow", island).note ?? "").not.toContain("crossing");
  });

  test.each(WITHOUT)("a flight to %s owns up to the crossing", (island) => {
    expect(legBetween("London", island)).toMatchObject({
      mode: "flight",
      note: expect.stringContaining("crossing by ferry"),
    });
  });
});

test.each([
  ["Athens", "Naxos", "ferry", 3.5, 5.5],
  ["Santorini", "Mykonos", "ferry", 2, 3.5],
  ["Naples", "Capri", "ferry", 1, 1.5],
  ["Rome", "Capri", "ferry", 3, 5],
  ["Split", "Hvar", "ferry", 1, 2],
  ["Hvar", "Dubrovnik", "ferry", 3, 4.5],
  ["Bali", "Gili Islands", "ferry", 2, 3.5],
  ["Phuket", "Phi Phi Islands", "ferry", 1, 2.5],
  ["Buenos Aires", "Montevideo", "ferry", 2, 4.5],
  ["Athens", "Crete", "flight", 1, 1.5],
  ["Honolulu", "Maui", "flight", 0.5, 1],
  ["London", "Manchester", "train", 2, 2.5],
  ["Edinburgh", "Inverness", "train", 2.5, 4],
  ["Reykjavik", "Vík í Mýrdal", "car", 2.5, 3],
])("%s to %s is by %s, in %d to %d hours", (from, to, way, least, most) => {
  const { by, mode, hours } = legBetween(from, to);
  expect(by ?? mode).toBe(way);
  expect(hours).toBeGreaterThanOrEqual(least);
  expect(hours).toBeLessThanOrEqual(most);
});
