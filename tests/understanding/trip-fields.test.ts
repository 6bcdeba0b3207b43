import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { park } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";
import {
  costOf,
  failedChecks,
  placesOf,
  sightHours,
  sightNames,
  sightsOn,
  statusesOf,
  stopsOf,
} from "./plans.fixture.ts";

const ROME = {
  origin: "London",
  destinations: ["Rome"],
  days: 3,
  start_date: "2031-05-06",
  budget: { amount: 20_000, currency: "EUR" },
};

let fleet;
/** The plan for ROME as it stands, to show that a field made the difference. */
let plain;
beforeAll(async () => {
  fleet = await startFleet();
  plain = await planWith({});
});
afterAll(() => fleet?.close());

async function planWith(fields) {
  const run = await park(fleet.client, { query: undefined, trip: { ...ROME, ...fields } });
  return run.plan;
}

function expectUnmet(plan, kind) {
  expect(statusesOf(plan, kind)).toContain("unmet");
  expect(failedChecks(plan)).toContain("request_met");
}

const euros = (amount) => ({ amount, currency: "EUR" });

describe("the route", () => {
  test("return_from is the last stop, and the journey home starts there", async () => {
    const destinations = ["Rome", "Florence", "Venice"];
    const plan = await planWith({ destinations, days: 7, return_from: "Florence" });
    expect(stopsOf(plan)).toEqual(["Rome", "Venice", "Florence"]);
    expect(plan.flights.at(-1)).toMatchObject({ from: "Florence", to: "London", day: 7 });
    expect(failedChecks(plan)).toEqual([]);
  });

  test("nights set each stay, and the length when none is given", async () => {
    const destinations = [
      { name: "Rome", nights: 1 },
      { name: "Florence", nights: 4 },
    ];
    const plan = await planWith({ destinations, days: null });
    expect(placesOf(plan)).toEqual(["Rome", ...Array(5).fill("Florence")]);
    expect(plan.stays).toMatchObject([
      { place: "Rome", nights: 1 },
      { place: "Florence", nights: 4 },
    ]);
    expect(failedChecks(plan)).toEqual([]);
  });

  test("nights that the length cannot hold are unmet", async () => {
    const plan = await planWith({ destinations: [{ name: "Rome", nights: 4 }, "Florence"] });
    expect(plan.days).toHaveLength(3);
    expectUnmet(plan, "stop");
  });

  test("keep_order keeps a zigzag that would otherwise be straightened", async () => {
    const destinations = ["Madrid", "Rome", "Lisbon", "Athens"];
    const free = await planWith({ destinations, days: 9 });
    const kept = await planWith({ destinations, days: 9, keep_order: true });
    expect(stopsOf(free)).not.toEqual(destinations);
    expect(stopsOf(kept)).toEqual(destinations);
    expect(kept.flights.map(({ to }) => to)).toEqual([...destinations, "London"]);
    expect(failedChecks(kept)).toEqual([]);
  });

  test("avoid takes a place out of a country's stops", async () => {
    const italy = { destinations: ["Italy"], days: 8 };
    expect(stopsOf(await planWith(italy))).toContain("Venice");
    const plan = await planWith({ ...italy, avoid: ["Venice"] });
    expect(stopsOf(plan)).toHaveLength(3);
    expect(stopsOf(plan)).not.toContain("Venice");
  });

  test("a trip with no place that can be found fails request_met", async () => {
    const plan = await planWith({ destinations: ["Xqzzyville"] });
    expect(plan).toMatchObject({ kind: "answer", days: [] });
    expectUnmet(plan, "trip");
  });
});

describe("the journey", () => {
  test("cabin is on every flight and in the fare", async () => {
    const plan = await planWith({ cabin: "business" });
    expect(plan.flights).toMatchObject([{ cabin: "business" }, { cabin: "business" }]);
    expect(costOf(plan, "flights") / costOf(plain, "flights")).toBeCloseTo(3.5, 1);
    expect(costOf(plan, "stays")).toBe(costOf(plain, "stays"));
  });

  test("cabin is unchecked with no flight", async () => {
    const plan = await planWith({ cabin: "business", origin: null });
    expect(plan.flights).toEqual([]);
    expect(statusesOf(plan, "cabin")).toEqual(["unchecked"]);
  });

  describe.each([{ mode: "train" }, { avoid_modes: ["flight"] }])("%j", (way) => {
    test("puts a journey that would be flown on the train", async () => {
      expect((await planWith({ origin: "Munich" })).flights[0].mode).toBe("flight");
      const plan = await planWith({ origin: "Munich", ...way });
      expect(plan.flights).toMatchObject([{ by: "train" }, { by: "train" }]);
      expect(costOf(plan, "flights")).toBeUndefined();
      expect(costOf(plan, "intercity")).toBeGreaterThan(0);
    });

    test("is unmet across an ocean", async () => {
      const plan = await planWith({ origin: "New York", ...way });
      expect(plan.flights).toMatchObject([{ mode: "flight" }, { mode: "flight" }]);
      expectUnmet(plan, "mode");
    });
  });
});

describe("the party and its costs", () => {
  test("children pay less and share their parents' room, and the days are shorter", async () => {
    const plan = await planWith({ adults: 2, child_ages: [4, 9] });
    expect(costOf(plan, "flights")).toBe(3.5 * costOf(plain, "flights"));
    expect(costOf(plan, "stays") / costOf(plain, "stays")).toBeCloseTo(1.4, 1);
    expect(sightHours(plain.days[1])).toBeGreaterThan(6);
    expect(sightHours(plan.days[1])).toBeLessThanOrEqual(6);
  });

  test("two adults share a room unless rooms says otherwise", async () => {
    const room = costOf(plain, "stays");
    expect(costOf(await planWith({ adults: 2 }), "stays")).toBe(room);
    expect(costOf(await planWith({ adults: 2, rooms: 2 }), "stays")).toBe(2 * room);
  });

  test.each(["flights", "stays", "food", "activities"])(
    "a budget that excludes %s is held against the rest",
    async (category) => {
      const rest = plain.budget.total - costOf(plain, category);
      const plan = await planWith({ budget: { ...euros(rest), excludes: [category] } });
      expect(costOf(plan, category)).toBeUndefined();
      expect(plan.budget).toMatchObject({ total: rest, style: "mid-range" });
      expect(failedChecks(plan)).toEqual([]);
    },
  );

  test("a cheaper style than was asked for is unmet, though the budget holds", async () => {
    const plan = await planWith({ style: "luxury", budget: euros(plain.budget.total) });
    expect(plan.budget).toMatchObject({ style: "mid-range", total: plain.budget.total });
    expect(statusesOf(plan, "style")).toEqual(["unmet"]);
    expect(failedChecks(plan)).toEqual(["request_met"]);
  });
});

describe("the stay", () => {
  test("hotel is the stay, and unchecked while no source knows it", async () => {
    const plan = await planWith({ hotel: "Hotel Artemide" });
    expect(plan.stays).toMatchObject([{ name: "Hotel Artemide", nights: 2, source: null }]);
    expect(statusesOf(plan, "stay")).toEqual(["unchecked"]);
  });

  test("hotel_stars is not lowered to fit a budget", async () => {
    const plan = await planWith({ hotel_stars: 5, budget: euros(plain.budget.total) });
    expect(plan.stays).toMatchObject([{ style: "luxury" }]);
    expect(costOf(plan, "stays")).toBeGreaterThan(costOf(plain, "stays"));
    expect(statusesOf(plan, "hotel_class")).toEqual(["unchecked"]);
    expect(failedChecks(plan)).toContain("within_budget");
  });
});

describe("what is booked", () => {
  test.each(["flights", "stays"])("%s are neither proposed nor costed", async (what) => {
    const plan = await planWith({ booked: { [what]: true } });
    expect(plan[what]).toEqual([]);
    expect(plan.budget.total).toBe(plain.budget.total - costOf(plain, what));
    expect(failedChecks(plan)).toEqual([]);
  });

  test("a late arrival and an early departure leave their days without sights", async () => {
    const plan = await planWith({ booked: { arrives: "18:00", departs: "10:00" } });
    const hasSights = ({ days }) => days.map((day) => sightsOn(day).length > 0);
    expect(hasSights(plain)).toEqual([true, true, true]);
    expect(hasSights(plan)).toEqual([false, true, false]);
  });

  test("an early arrival and a late departure leave time, however long the flight", async () => {
    const booked = { flights: true, arrives: "08:00", departs: "21:00" };
    const plan = await planWith({ origin: "New York", booked });
    expect(sightHours(plan.days[0])).toBeGreaterThan(0);
    expect(sightHours(plan.days[2])).toBeGreaterThan(0);
    expect(failedChecks(plan)).toEqual([]);
  });

  test("an early departure leaves a business trip no last morning of work", async () => {
    const lastDay = async (departs) => {
      const { days } = await planWith({ purpose: "business", booked: { departs } });
      return [...new Set(days[2].activities.map(({ kind }) => kind))].filter(
        (kind) => kind !== "meal",
      );
    };
    expect(await lastDay("18:00")).toEqual(["work", "travel"]);
    expect(await lastDay("10:00")).toEqual(["travel"]);
  });
});

describe("events", () => {
  const meeting = { name: "Board meeting", date: "2031-05-07", time: "10:00" };

  test.each([
    ["10:00", "morning", "afternoon"],
    ["14:00", "afternoon", "morning"],
  ])("one at %s takes the %s, and leaves sights the %s", async (time, taken, left) => {
    const plan = await planWith({ events: [{ ...meeting, time }] });
    const day = plan.days[1];
    expect(day.activities).toContainEqual(
      expect.objectContaining({ name: `Board meeting, ${time}`, time: taken }),
    );
    expect(sightsOn(day)[0].time).toBe(left);
    expect(sightHours(day)).toBeLessThanOrEqual(6);
    expect(failedChecks(plan)).toEqual([]);
  });

  test("one takes the hours that a booked departure leaves", async () => {
    const events = [{ ...meeting, date: "2031-05-08" }];
    const plan = await planWith({ events, booked: { departs: "15:00" } });
    expect(sightsOn(plan.days[2])).toEqual([]);
    expect(statusesOf(plan, "event")).toEqual(["met"]);
  });

  test.each([
    ["outside the dates", { date: "2031-06-07" }, null],
    ["in another town", { place: "Milan" }, null],
    ["before the arrival", { date: "2031-05-06" }, { arrives: "18:00" }],
    ["after the departure", { date: "2031-05-08", time: "15:00" }, { departs: "10:00" }],
  ])("one %s is unmet", async (_, change, booked) => {
    expectUnmet(await planWith({ events: [{ ...meeting, ...change }], booked }), "event");
  });
});

describe("the days", () => {
  test("avoid takes out a sight", async () => {
    expect(sightNames(plain)).toContain("Colosseum");
    expect(sightNames(await planWith({ avoid: ["Colosseum"] }))).not.toContain("Colosseum");
  });

  test("avoiding museums takes out picture galleries too", async () => {
    const tour = { destinations: ["Florence", "Milan"], days: 7 };
    const galleries = ["Uffizi Gallery", "Accademia Gallery", "Pinacoteca di Brera"];
    const galleriesIn = (plan) => galleries.filter((name) => sightNames(plan).includes(name));
    expect(galleriesIn(await planWith(tour))).toEqual(galleries);
    expect(galleriesIn(await planWith({ ...tour, avoid: ["museums"] }))).toEqual([]);
  });

  test("must_see adds sights and never stops", async () => {
    const must_see = ["Borghese Gallery", "Eiffel Tower", "Pia's bakery"];
    const isPlannedIn = (plan) => must_see.map((name) => sightNames(plan).includes(name));
    const plan = await planWith({ must_see });
    expect(isPlannedIn(plain)).toEqual([false, false, false]);
    expect(isPlannedIn(plan)).toEqual([true, false, true]);
    expect(statusesOf(plan, "sight")).toEqual(["met", "unmet", "unchecked"]);
    expect(stopsOf(plan)).toEqual(["Rome"]);
  });

  test("needs are unchecked, and a wheelchair rules out climbs", async () => {
    const climbsIn = ({ days }) =>
      days.flatMap(sightsOn).filter(({ name, note }) => /climb|steps/i.test(`${name} ${note}`));
    const plan = await planWith({ needs: ["wheelchair", "vegan"] });
    expect(climbsIn(plain)).not.toEqual([]);
    expect(climbsIn(plan)).toEqual([]);
    expect(statusesOf(plan, "need")).toEqual(["unchecked", "unchecked"]);
    expect(failedChecks(plan)).toEqual([]);
  });

  test("pace sets how much the days hold", async () => {
    const hoursAt = async (pace) => {
      const { days } = await planWith({ destinations: ["Vienna"], days: 4, pace });
      return days.reduce((total, day) => total + sightHours(day), 0);
    };
    const usual = await hoursAt(null);
    expect(await hoursAt("relaxed")).toBeLessThan(usual);
    expect(await hoursAt("packed")).toBeGreaterThan(usual);
  });
});
