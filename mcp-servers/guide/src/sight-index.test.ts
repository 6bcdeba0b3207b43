import { expect, test } from "vitest";
import { z } from "zod";
import { loadDestinations } from "./destinations.ts";
import { createGuideHandlers } from "./index.ts";
import { readRecords } from "./records.ts";

const destinations = loadDestinations();
const guide = createGuideHandlers({ TRIPMATE_OFFLINE: "1" });
const find = (name) => guide.find_sights({ names: [name] }).results[0].sights;

test.each([
  ["the louvre", "Louvre", "Paris"],
  ["Louvre Museum", "Louvre", "Paris"],
  ["Musée du Louvre", "Louvre", "Paris"],
  ["Acropolis", "Acropolis", "Athens"],
  ["Acropolis Museum", "Acropolis Museum", "Athens"],
  ["the Vatican", "Vatican Museums", "Rome"],
  ["SAGRADA FAMILIA", "Sagrada Família", "Barcelona"],
  ["Central Park", "Central Park", "New York"],
  ["Great Wall", "Great Wall at Mutianyu", "Beijing"],
  ["Machu Picchu", "Machu Picchu", "Cusco"],
  ["Angkor Wat", "Angkor Wat", "Siem Reap"],
  ["Alhambra", "Alhambra", "Granada"],
  ["Uffizi", "Uffizi Gallery", "Florence"],
  ["Versailles", "Palace of Versailles", "Paris"],
  ["sensoji temple", "Senso-ji", "Tokyo"],
  ["Vrindavan", "Mathura and Vrindavan", "Agra"],
  ["Royal Palace of Madrid", "Royal Palace", "Madrid"],
])("%j is %s in %s", (text, name, town) => {
  expect(find(text)).toMatchObject([{ name, town }]);
});

test("gives each destination that has the sight, with its position, the most visited first", () => {
  expect(find("Duomo")).toEqual([
    { name: "Duomo", town: "Florence", country: "IT", latitude: 43.77, longitude: 11.26 },
    { name: "Duomo", town: "Milan", country: "IT", latitude: 45.46, longitude: 9.19 },
  ]);
});

test.each([
  ...["", "the", "museum", "old town", "beach", "market", "cathedral", "food tour", "art museum"],
  ...[
    "night market",
    "British",
    "summer",
    "my son",
    "culture",
    "Jordan",
    "Uluwatu",
    "Tokyo temple",
  ],
])("finds no sight in %j", (text) => expect(find(text)).toEqual([]));

test("never takes a destination's name for a sight", () => {
  const names = destinations.map(({ name }) => name);
  expect(names.filter((name) => find(name).length > 0)).toEqual([]);
});

test("its lists name only sights that the guide has", () => {
  const lines = z.array(z.array(z.string()));
  const [lists] = readRecords("sight-names.txt", z.object({ general: lines, also: lines }));
  const listed = [...lists.general.flat(), ...lists.also.map(([name]) => name)];
  const known = new Set(destinations.flatMap(({ sights }) => sights.map(({ name }) => name)));
  expect(listed.filter((name) => !known.has(name))).toEqual([]);
});
