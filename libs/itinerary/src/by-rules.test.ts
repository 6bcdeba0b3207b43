import { briefWith, place, stopsOf } from "@tripmate/travel/plan.fixture";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { composeByRules } from "./by-rules.ts";
import { asked, tripWith } from "./offers.fixture.ts";

const inZone = (town, time_zone) => ({ ...town, time_zone });
const NEW_YORK = inZone(place("New York", "US", 40.71, -74.01), "America/New_York");
const ROME = inZone(place("Rome", "IT", 41.9, 12.5), "Europe/Rome");
const MILAN = inZone(place("Milan", "IT", 45.46, 9.19), "Europe/Rome");
const TOKYO = inZone(place("Tokyo", "JP", 35.68, 139.69), "Asia/Tokyo");
const SIGHTS = { sights: () => Array.from({ length: 30 }, () => ({})) };

function planOf({ from = MILAN, route = [[ROME, 4]], claims = [], ...terms } = {}, inventory = {}) {
  const stops = stopsOf(route.map(([town, days]) => ({ place: town, days })));
  const brief = briefWith(from, stops, {
    start_date: "2027-05-10",
    requirements: claims.map(asked),
    ...terms,
  });
  return composeByRules(tripWith(brief, { ...SIGHTS, ...inventory }));
}
const failuresOf = ({ checks }) =>
  checks.filter(({ passed }) => !passed).map(({ detail }) => detail);
const costOf = ({ budget }, category) =>
  budget.items.find((item) => item.category === category)?.amount;
const mealsOn = ({ days }, day) => days[day - 1].activities.flatMap(({ meal }) => meal ?? []);
const party = (adults, ...child_ages) => ({
  travellers: adults + child_ages.length,
  claims: [
    {
      kind: "party",
      travellers: adults + child_ages.length,
      children: child_ages.length,
      child_ages,
    },
  ],
});

describe("costs", () => {
  test("follow the children's ages", () => {
    const flying = (who) => planOf({ from: NEW_YORK, ...who });
    const [adults, baby, child, teenager] = [party(2), party(2, 1), party(2, 8), party(2, 15)].map(
      flying,
    );
    const shareOf = (plan, category) => (2 * costOf(plan, category)) / costOf(adults, category) - 2;
    expect([baby, child, teenager].map((plan) => shareOf(plan, "flights").toFixed(2))).toEqual([
      "0.10",
      "0.75",
      "1.00",
    ]);
    expect([baby, child, teenager].map((plan) => shareOf(plan, "food").toFixed(1))).toEqual([
      "0.0",
      "0.6",
      "1.0",
    ]);
    expect([adults, baby, child, teenager].map((plan) => costOf(plan, "stays"))).toEqual([
      200, 200, 240, 400,
    ]);
  });

  test("give colleagues a room each, and others the rooms that they ask for", () => {
    const rooms = (terms) =>
      planOf({ travellers: 3, ...terms }).budget.items.find((item) => item.category === "stays");
    expect(rooms({})).toMatchObject({ amount: 600, basis: "2 rooms × 3 nights × $100" });
    expect(rooms({ business: true }).amount).toBe(900);
    expect(rooms({ claims: [{ kind: "rooms", count: 1 }] }).amount).toBe(360);
  });

  test("and emissions follow the cabin", () => {
    const [economy, business] = ["economy", "business"].map((cabin) =>
      planOf({ from: NEW_YORK, claims: [{ kind: "cabin", cabin }] }),
    );
    expect(costOf(business, "flights") / costOf(economy, "flights")).toBeCloseTo(3.5, 1);
    expect(economy.flights[0].co2e_kg).toBe(Math.round(economy.flights[0].distance_km * 0.109 * 2));
    expect(business.co2e_kg / economy.co2e_kg).toBeCloseTo(0.317 / 0.109, 1);
  });

  test("leave out what is booked or not known, and say so", () => {
    const booked = planOf({ from: NEW_YORK, claims: [{ kind: "booked", what: "flights" }] });
    expect([costOf(booked, "flights"), booked.budget.left_out[0]]).toEqual([
      undefined,
      "flights, which are booked",
    ]);
    expect(planOf({ from: null }).budget.left_out).toContain("the journey there and back");
  });

  test("step down in style to fit the limit, and never up", () => {
    const middling = planOf().budget.total;
    const styleUnder = (budget_limit, style) => planOf({ style, budget_limit }).budget.style;
    expect([middling, middling - 1].map((limit) => styleUnder(limit, "luxury"))).toEqual([
      "mid-range",
      "budget",
    ]);
    expect(styleUnder(1e9, "mid-range")).toBe("mid-range");
  });
});

describe("among stays that meet the requirements", () => {
  const stays = () => [
    { name: "Hostel", price: 25, stars: 1 },
    { name: "Inn", price: 110, stars: 3 },
    { name: "Grand", price: 260, stars: 4 },
    { name: "Palace", price: 520, stars: 5 },
  ];
  const stayFor = (terms) => planOf(terms, { stays }).stays[0];

  test("each style gets its own, and a budget the best that it allows", () => {
    const names = ["budget", "mid-range", "luxury"].map((style) => stayFor({ style }).name);
    expect(names).toEqual(["Hostel", "Inn", "Palace"]);
    expect(stayFor({ style: "luxury", nightly_limit: 300 }).name).toBe("Grand");
  });

  test("the next two are kept, with what they would add or save", () => {
    const differences = stayFor({}).alternatives.map(({ name, difference }) => [
      name,
      difference.amount,
    ]);
    expect(differences).toEqual([
      ["Hostel", -255],
      ["Grand", 450],
    ]);
  });

  test("stars that were asked for come before the budget", () => {
    const plan = planOf(
      { budget_limit: 900, claims: [{ kind: "hotel_class", style: "mid-range", stars: 4 }] },
      { stays },
    );
    expect([plan.stays[0].name, ...failuresOf(plan)]).toEqual([
      "Grand",
      expect.stringContaining("over the limit"),
    ]);
  });
});

describe("days", () => {
  const redEye = ({ to }) =>
    to === "Rome" ? [{ mode: "flight", departs: "18:00", arrives: "08:30", price: 500 }] : [];

  test("a night in the air ends by the other clock, and needs no bed unless the nights were asked for", () => {
    const plan = planOf({ from: NEW_YORK }, { journeys: redEye });
    expect(plan.flights[0]).toMatchObject({ hours: 8.5, arrives_day: 2 });
    expect(plan.days[0].activities.at(-1)).toMatchObject({
      start: "18:00",
      end: "08:30",
      end_day: 2,
      time_zone: "America/New_York",
    });
    expect([plan.stays[0].first_day, plan.stays[0].nights, failuresOf(plan)]).toEqual([2, 2, []]);

    const claims = [
      { kind: "stop", name: "Rome", place: ROME, stay: { count: 3, unit: "nights" } },
    ];
    expect(planOf({ from: NEW_YORK, claims }, { journeys: redEye }).stays[0].nights).toBe(3);
  });

  test("have breakfast only if the stay has none", () => {
    const mealsWith = (breakfast) =>
      mealsOn(planOf({}, { stays: () => [{ price: 100, breakfast }] }), 2);
    expect([mealsWith(true), mealsWith(false)]).toEqual([
      ["lunch", "dinner"],
      ["breakfast", "lunch", "dinner"],
    ]);
  });

  test("name every meal until the restaurants run out", () => {
    const { days } = planOf(
      {},
      { restaurants: () => Array.from({ length: 4 }, () => ({ price: 900 })) },
    );
    const meals = days.flatMap(({ activities }) => activities).filter(({ meal }) => meal);
    expect(new Set(meals.flatMap(({ option_id }) => option_id ?? [])).size).toBe(4);
    expect(meals.length).toBeGreaterThan(4);
  });

  test("use the hours before a late journey at the stop that is being left", () => {
    const journeys = () => [{ mode: "train", departs: "19:00", hours: 3, price: 50 }];
    const plan = planOf(
      {
        from: null,
        route: [
          [ROME, 2],
          [MILAN, 2],
        ],
      },
      { journeys },
    );
    const sights = plan.days[2].activities.filter(({ kind }) => kind === "sight");
    expect([...new Set(sights.map((sight) => sight.place)), ...failuresOf(plan)]).toEqual(["Rome"]);
  });

  test("an event takes the place of its meal, and one that cannot be reached fails", () => {
    const event = { kind: "event", day: null, part: null, stop: null };
    const dinner = planOf({
      claims: [{ ...event, name: "dinner with Gran", date: "2027-05-11", time: "20:00" }],
    });
    expect([mealsOn(dinner, 2), failuresOf(dinner)]).toEqual([["breakfast", "lunch"], []]);
    const wedding = planOf({
      from: TOKYO,
      claims: [{ ...event, name: "wedding", date: "2027-05-10", time: "09:00" }],
    });
    expect(failuresOf(wedding).join()).toMatch(
      /starts before the travellers reach Rome[^]*too late for it/,
    );
  });

  test("hold for any offers, zones and opening hours", () => {
    const clock = fc
      .integer({ min: 0, max: 287 })
      .map((step) => new Date(step * 300_000).toISOString().slice(11, 16));
    const journey = fc.record(
      {
        mode: fc.constantFrom("flight", "train", "taxi"),
        departs: clock,
        hours: fc.integer({ min: 1, max: 16 }),
        price: fc.nat(900),
      },
      { requiredKeys: [] },
    );
    const open = fc.tuple(
      fc.integer({ min: 0, max: 1200 }),
      fc.integer({ min: 20, max: 900 }),
      fc.subarray([1, 2, 3, 4, 5, 6, 7]),
    );
    const venue = fc.record({ north: fc.integer({ min: -9, max: 9 }), open, price: fc.nat(80) });
    const venues =
      (list) =>
      ({ place: { latitude, longitude } }) =>
        list.map(({ north, open: [from, length, days], price }) => ({
          price,
          at: { latitude: latitude + north / 200, longitude },
          open: [{ days, spans: [[from, Math.min(1440, from + length)]] }],
        }));
    const samples = fc.record({
      towns: fc.shuffledSubarray([NEW_YORK, ROME, MILAN, TOKYO], { minLength: 3, maxLength: 3 }),
      journeys: fc.array(journey, { maxLength: 4 }),
      sights: fc.array(venue, { minLength: 15, maxLength: 20 }),
      restaurants: fc.array(venue, { maxLength: 20 }),
      budget_limit: fc.constantFrom(null, 3000, 6000),
    });
    const holds = fc.property(
      samples,
      ({ towns: [from, first, second], journeys, sights, restaurants, budget_limit }) => {
        const inventory = {
          journeys: () => journeys,
          sights: venues(sights),
          restaurants: venues(restaurants),
        };
        const plan = planOf(
          {
            from,
            route: [
              [first, 3],
              [second, 4],
            ],
            budget_limit,
          },
          inventory,
        );
        const excused =
          /^The (route doubles back|plan is mostly empty[^.]*\.$)|over the limit|^No journey on offer/;
        expect(failuresOf(plan).filter((detail) => !excused.test(detail))).toEqual([]);
      },
    );
    fc.assert(holds, { seed: 1, numRuns: 60 });
  });
});
