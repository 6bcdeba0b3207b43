import { distanceKm } from "@tripmate/travel/geo";
import { crossesWater } from "@tripmate/travel/landmass";
import { expect, it } from "vitest";
import { findPlaces } from "./find-places.ts";
import { Gazetteer } from "./gazetteer.ts";

const atlas = new Gazetteer();
const likeliest = (text) => findPlaces(atlas, text)[0];

function isOverSea(...names) {
  const [from, to] = names.map(likeliest);
  return crossesWater(from, to, distanceKm(from, to));
}

it.each([
  ["Monterey", { region: "California" }],
  ["Ubud", { region: "Bali" }],
  ["Uluwatu", { region: "Bali" }],
  ["Masai Mara", { country: "KE" }],
  ["Bellagio", { country: "IT" }],
  ["Sifnos", { country: "GR" }],
])("knows %s as a much-visited place", (name, place) => {
  expect(likeliest(name)).toMatchObject({ ...place, well_known: true });
});

it.each([
  ["Athens", "Naxos"],
  ["Naxos", "Paros"],
  ["Paros", "Antiparos"],
  ["Athens", "Hydra"],
  ["Split", "Hvar"],
  ["Sorrento", "Capri"],
  ["Ibiza", "Formentera"],
  ["Koh Samui", "Koh Phangan"],
  ["Ubud", "Nusa Penida"],
  ["Lombok", "Gili Air"],
  ["Southampton", "Isle of Wight"],
  ["Vancouver", "Victoria"],
])("has the sea between %s and %s", (from, to) => expect(isOverSea(from, to)).toBe(true));

it.each([
  ["Athens", "Nafplio"],
  ["Split", "Dubrovnik"],
  ["Naples", "Sorrento"],
  ["Ubud", "Uluwatu"],
  ["Phuket", "Krabi"],
  ["Cancún", "Playa del Carmen"],
  ["Victoria", "Tofino"],
  ["London", "Portsmouth"],
  ["Tirana", "Ksamil"],
])("has land between %s and %s", (from, to) => expect(isOverSea(from, to)).toBe(false));
