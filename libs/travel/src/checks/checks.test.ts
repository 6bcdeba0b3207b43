import { expect, test } from "vitest";
import { briefFor, DELHI, KYOTO, place, sight, soundTrip, TOKYO } from "../plan.fixture.ts";
import { checkPlan } from "./index.ts";

const failed = (trip) => checkPlan(trip).filter(({ passed }) => !passed);
const MADE_UP = "https://made-up.example/";

const BREAKS = [
  ["day_count", "a day too few", ({ plan }) => plan.days.pop(), "3 days, not 4"],
  ["dates", "a wrong date", ({ plan }) => (plan.days[1].date = "2027-04-09"), "Day 2"],
  ["dates", "dates that nobody gave", ({ brief }) => (brief.start_date = null), "Day 1"],
  ["destinations_visited", "a place left out", (trip) => trip.requested.push("Nara"), "Nara"],
  ["travel_time", "no journey", ({ plan }) => plan.days[2].activities.shift(), "Day 3"],
  [
    "travel_time",
    "sights on top of a long flight",
    ({ plan }) => plan.days[0].activities.push({ ...sight("Meiji Shrine"), hours: 4 }),
    "too many",
  ],
  ["stay_every_night", "a night short", ({ plan }) => (plan.stays[0].nights = 1), "Night 2"],
  ["stay_every_night", "two beds", ({ plan }) => (plan.stays[0].nights = 3), "more than one"],
  [
    "stay_every_night",
    "a bed in another town",
    ({ plan }) => (plan.stays[1].place = "Tokyo"),
    "not in Kyoto",
  ],
  [
    "no_repeated_sights",
    "a sight under two spellings",
    ({ plan }) => plan.days[1].activities.push(sight("Sensō Ji")),
    "again",
  ],
  [
    "sights_in_place",
    "a sight in the wrong town",
    ({ plan }) => plan.days[2].activities.push(sight("Meiji Shrine")),
    "is in Tokyo",
  ],
  ["traceable", "an invented hotel", ({ plan }) => (plan.stays[0].name = "Grand"), "Grand"],
  ["traceable", "an invented link", ({ plan }) => (plan.stays[0].url = MADE_UP), "link"],
  ["traceable", "an invented airline", ({ plan }) => plan.flights[0].airlines.push("X"), "airline"],
  [
    "traceable",
    "an invented sight",
    ({ plan }) => plan.days[1].activities.push(sight("Moon Tower")),
    "Moon Tower",
  ],
  ["budget_adds_up", "a wrong sum", ({ plan }) => (plan.budget.total = 1800), "$1,900, not"],
  ["within_budget", "too high a total", ({ brief }) => (brief.budget_limit = 1000), "$1,500"],
  ["within_budget", "no costing", ({ plan }) => (plan.budget = null), "unchecked"],
];

test("a sound plan passes all twelve checks", () => {
  expect(checkPlan(soundTrip()).map(({ passed }) => passed)).toEqual(Array(12).fill(true));
});

test.each(BREAKS)("%s alone fails on %s", (name, _, damage, detail) => {
  const trip = soundTrip();
  damage(trip);
  expect(failed(trip)).toEqual([{ name, passed: false, detail: expect.stringContaining(detail) }]);
});

test("route_order fails when the days go back to a stop", () => {
  const trip = soundTrip();
  trip.plan.days[3].place = "Tokyo";
  expect(failed(trip).map(({ name }) => name)).toEqual(["route_order"]);
});

test("route_order fails on a route that doubles back", () => {
  const stops = [TOKYO, place("Agra", "IN", 27.18, 78.01), KYOTO];
  const checks = failed({ ...soundTrip(), brief: briefFor(DELHI, stops) });
  expect(checks.find(({ name }) => name === "route_order").detail).toMatch(/doubles back/);
});

test("a name that is marked unverified is traceable", () => {
  const trip = soundTrip();
  Object.assign(trip.plan.stays[0], { name: "Grand", source: null });
  expect(failed(trip)).toEqual([]);
});

test("checks that need a skipped agent are left out", () => {
  const trip = soundTrip();
  Object.assign(trip.plan, { stays: [], budget: null, flights: [] });
  const findings = { itinerary_agent: trip.findings.itinerary_agent };
  const checks = checkPlan({ ...trip, findings });
  expect(checks.map(({ name }) => name).join()).not.toMatch(/budget|stay/);
  expect(checks.every(({ passed }) => passed)).toBe(true);
});
