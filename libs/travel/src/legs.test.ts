import { expect, test } from "vitest";
import { planLegs } from "./legs.ts";
import { briefFor, DELHI, KYOTO, place, TOKYO } from "./plan.fixture.ts";

const LONDON = place("London", "GB", 51.51, -0.13);
const outline = (brief) => planLegs(brief, []).map((l) => `${l.day} ${l.from}-${l.to} ${l.mode}`);

test("the journey goes out, between the stops and home", () => {
  expect(outline(briefFor(DELHI, [TOKYO, KYOTO]))).toEqual([
    "1 Delhi-Tokyo flight",
    "3 Tokyo-Kyoto ground",
    "4 Kyoto-Delhi flight",
  ]);
});

test("with no origin, or from home, only the legs between stops are planned", () => {
  expect(outline(briefFor(null, [TOKYO, KYOTO]))).toEqual(["3 Tokyo-Kyoto ground"]);
  expect(outline(briefFor(TOKYO, [TOKYO]))).toEqual([]);
});

test.each([
  [LONDON, place("Paris", "FR", 48.86, 2.35), "By train"],
  [LONDON, place("Belfast", "GB", 54.6, -5.93), null],
  [place("Barcelona", "ES", 41.39, 2.17), place("Palma", "ES", 39.57, 2.65), null],
  [place("Helsinki", "FI", 60.17, 24.94), place("Tallinn", "EE", 59.44, 24.75), "By ferry"],
  [DELHI, place("Agra", "IN", 27.18, 78.01), "By road or rail"],
])("water decides between flying and the ground: $0.name to $1.name", (from, to, note) => {
  expect(planLegs(briefFor(from, [to]), [])[0]).toMatchObject({
    mode: note ? "ground" : "flight",
    note,
  });
});
