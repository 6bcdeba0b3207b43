import fc from "fast-check";
import { expect, test } from "vitest";
import { costTrip } from "./costs.ts";
import { planLegs } from "./legs.ts";
import { briefFor, DELHI, KYOTO, PRICES, TOKYO } from "./plan.fixture.ts";
import { sum } from "./sum.ts";

function cost(changes, prices = PRICES) {
  const brief = briefFor(DELHI, [TOKYO, KYOTO], { budget_limit: null, ...changes });
  return costTrip(brief, prices, planLegs(brief, []));
}
const rooms = (changes) => cost(changes).items.find(({ category }) => category === "stays");

test("travellers share rooms, and colleagues do not", () => {
  expect(rooms({ travellers: 3 })).toMatchObject({
    amount: 600,
    basis: "2 rooms × 3 nights × $100",
  });
  expect(rooms({ travellers: 3, business: true }).amount).toBe(900);
});

test("the style steps down to fit the limit, and never up", () => {
  const middling = cost({}).total;
  expect(cost({ style: "luxury", budget_limit: middling }).style).toBe("mid-range");
  expect(cost({ style: "luxury", budget_limit: middling - 1 }).style).toBe("budget");
  expect(cost({ budget_limit: 1e9 }).style).toBe("mid-range");
});

test("no limit changes what a style costs", () => {
  const trips = fc.record({
    travellers: fc.integer({ min: 1, max: 50 }),
    budget_limit: fc.integer({ min: 1, max: 50_000 }),
    style: fc.constantFrom("budget", "mid-range", "luxury"),
  });
  const holds = fc.property(trips, (trip) => {
    const { items, total, style, lowest_total } = cost(trip);
    expect(items).toEqual(cost({ travellers: trip.travellers, style }).items);
    expect(total).toBe(sum(items.map(({ amount }) => amount)));
    expect(total <= trip.budget_limit).toBe(lowest_total <= trip.budget_limit);
  });
  fc.assert(holds, { seed: 1, numRuns: 50 });
});

test("a trip with an unpriced stop has no total", () => {
  expect(cost({}, { ...PRICES, places: PRICES.places.slice(1) })).toBeNull();
});
