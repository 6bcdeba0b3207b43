import { expect, test } from "vitest";
import { briefFor, DELHI, KYOTO, place, sight, soundTrip, TOKYO } from "../plan.fixture.ts";
import { checkPlan } from "./index.ts";

const failed = (trip) => checkPlan(trip).filter(({ passed }) => !passed);
const MADE_UP = "https://made-up.example/";

const BREAKS = [
  [
    "day_count",
    "a day too few",
    ({ plan, legs }) => [plan.days.pop(), legs.pop()],
    "3 days, not 4",
  ],
  ["dates", "a wrong date", ({ plan }) => (plan.days[1].date = "2027-04-09"), "Day 2"],
  ["dates", "dates that nobody gave", ({ brief }) => (brief.start_date = null), "Day 1"],
  ["destinations_visited", "a place left out", (trip) => trip.requested.push("Nara"), "Nara"],
  ["travel_time", "no journey", ({ plan }) => plan.days[2].activities.shift(), "Day 3"],
  ["schedule_works", "no time", ({ plan }) => delete plan.days[2].activities[1].end, "has no time"],
  [
    "schedule_works",
    "an overlap",
    ({ plan }) => (plan.days[1].activities[1].end = "13:00"),
    "before Senso-ji ends",
  ],
  [
    "schedule_works",
    "no dinner",
    ({ plan }) => plan.days[1].activities.pop(),
    "Day 2 has no dinner",
  ],
  ["schedule_works", "no breakfast", ({ plan }) => plan.days[1].activities.shift(), "no breakfast"],
  [
    "schedule_works",
    "a sight during a flight",
    ({ plan }) => plan.days[0].activities.push(sight("Meiji Shrine")),
    "before the travellers reach Tokyo",
  ],
  [
    "schedule_works",
    "a sight after leaving",
    ({ plan }) =>
      plan.days[3].activities.unshift({ ...sight("Fushimi", "07:00", "08:00"), source: null }),
    "must leave Kyoto",
  ],
  [
    "schedule_works",
    "no time to get there",
    ({ plan }) => {
      plan.days[1].activities[1].at = TOKYO;
      plan.days[1].activities[2].at = KYOTO;
    },
    "minutes from the place before",
  ],
  [
    "schedule_works",
    "a closed door",
    ({ findings }) =>
      (findings.itinerary_agent.places[0].sights[0].offer = {
        open: [{ days: [2], spans: [[660, 1000]] }],
      }),
    "Senso-ji is not open from 10:00 to 12:00",
  ],
  [
    "schedule_works",
    "a closing day",
    ({ findings }) => (findings.itinerary_agent.places[0].sights[0].closed_on = [5]),
    "closed on Fridays",
  ],
  [
    "schedule_works",
    "days of free time",
    ({ plan }) => {
      Object.assign(plan.days[1].activities[1], { kind: "free", start: "08:40", end: "12:45" });
      Object.assign(plan.days[2].activities[1], { kind: "free", start: "14:00", end: "19:00" });
    },
    "mostly empty",
  ],
  [
    "options_fit",
    "too short a stay",
    ({ plan }) => (plan.stays[0].min_nights = 5),
    "3 more than the plan has",
  ],
  [
    "options_fit",
    "too few beds",
    ({ plan }) => Object.assign(plan.stays[0], { sleeps: 1, units: 1 }),
    "1 too few",
  ],
  [
    "options_fit",
    "a car left behind",
    ({ legs }) => Object.assign(legs[1], { option_id: "car", by: "car" }),
    "own car",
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
    ({ plan }) => plan.days[1].activities.splice(3, 0, sight("Sensō Ji")),
    "again",
  ],
  [
    "sights_in_place",
    "a sight in the wrong town",
    ({ plan }) => plan.days[2].activities.push(sight("Meiji Shrine", "18:00", "20:00")),
    "is in Tokyo",
  ],
  ["traceable", "an invented hotel", ({ plan }) => (plan.stays[0].name = "Grand"), "Grand"],
  ["traceable", "an invented link", ({ plan }) => (plan.stays[0].url = MADE_UP), "link"],
  ["traceable", "an invented airline", ({ plan }) => plan.flights[0].airlines.push("X"), "airline"],
  [
    "traceable",
    "an invented sight",
    ({ plan }) => plan.days[1].activities.splice(3, 0, sight("Moon Tower")),
    "Moon Tower",
  ],
  ["budget_adds_up", "a wrong sum", ({ plan }) => (plan.budget.total = 1800), "$1,900, not"],
  ["within_budget", "too high a total", ({ brief }) => (brief.budget_limit = 1000), "$1,500"],
  ["within_budget", "no costing", ({ plan }) => (plan.budget = null), "unchecked"],
];

test("a sound plan passes all thirteen checks", () => {
  expect(checkPlan(soundTrip()).map(({ passed }) => passed)).toEqual(Array(13).fill(true));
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
