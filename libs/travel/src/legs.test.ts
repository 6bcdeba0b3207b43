import { describe, expect, test } from "vitest";
import { otherWays, planLegs } from "./legs.ts";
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

const MANCHESTER = place("Manchester", "GB", 53.48, -2.24);
const EDINBURGH = place("Edinburgh", "GB", 55.95, -3.19);
const ATHENS = place("Athens", "GR", 37.98, 23.73);
const PARIS = place("Paris", "FR", 48.86, 2.35);
const NICE = place("Nice", "FR", 43.7, 7.27);

describe("other ways", () => {
  function waysOf(from, to, ...modes) {
    const requirements = modes.map(([mode, wanted]) => ({ kind: "mode", mode, wanted }));
    const brief = { ...briefFor(from, [to]), requirements };
    const [leg] = planLegs(brief, []);
    return [leg, ...otherWays(brief, leg, [])].map(({ by, mode }) => by ?? mode);
  }

  test.each([
    [LONDON, EDINBURGH, ["train", "flight"]],
    [LONDON, MANCHESTER, ["train", "flight", "car"]],
    [PARIS, NICE, ["flight", "train"]],
    [ATHENS, place("Naxos", "GR", 37.1, 25.38), ["ferry", "flight"]],
    [ATHENS, place("Hydra", "GR", 37.35, 23.47), ["ferry"]],
    [place("Barcelona", "ES", 41.39, 2.17), place("Palma", "ES", 39.57, 2.65), ["flight", "ferry"]],
    [place("Honolulu", "US", 21.31, -157.86), place("Kihei", "US", 20.76, -156.45), ["flight"]],
    [LONDON, ATHENS, ["flight"]],
  ])("from $0.name to $1.name are the sensible ones", (from, to, ways) => {
    expect(waysOf(from, to)).toEqual(ways);
  });

  test("break no requirement", () => {
    expect(waysOf(LONDON, MANCHESTER, ["flight", false])).toEqual(["train", "car", "bus"]);
    expect(waysOf(LONDON, MANCHESTER, ["train", true])).toEqual(["train"]);
  });
});
