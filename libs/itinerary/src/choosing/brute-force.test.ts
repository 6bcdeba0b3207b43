// The solver against a search of every combination, which has its own reading of docs/plans.md.
import { briefWith, place, stopsOf } from "@tripmate/travel/plan.fixture";
import fc from "fast-check";
import { expect, test } from "vitest";
import { composeByRules } from "../by-rules.ts";
import { asked, tripWith } from "../offers.fixture.ts";

const HOME = place("Lille", "FR", 50.63, 3.06);
const STOPS = [place("Lyon", "FR", 45.76, 4.84), place("Nice", "FR", 43.7, 7.27)];
const CUISINES = ["thai", "greek", "indian"];
/** Transport and activities for one person and day, in the plainest style. */
const ALLOWANCE = 20;
const SITTINGS = { breakfast: [390, 600, 40], lunch: [690, 870, 60], dinner: [1080, 1275, 75] };
const ACCESS = { flight: [135, 75], train: [30, 20], taxi: [0, 10], car: [0, 10] };

const some = (item, most) => fc.array(item, { minLength: 1, maxLength: most });
const three = (item) => fc.tuple(item, item, item);
const journey = fc.record({
  mode: fc.constantFrom("flight", "train", "taxi", "car"),
  hour: fc.integer({ min: 6, max: 18 }),
  price: fc.integer({ min: 10, max: 300 }),
  seats: fc.constantFrom(1, 1, 4),
});
const stay = fc.record({
  price: fc.integer({ min: 20, max: 400 }),
  sleeps: fc.integer({ min: 1, max: 4 }),
  min_nights: fc.constantFrom(1, 1, 1, 2),
  room_type: fc.constantFrom("entire", "private", "private", "shared"),
  forbids: fc.subarray(["pets", "smoking"]),
  breakfast: fc.boolean(),
});
const table = (hours) =>
  fc.record({
    price: fc.integer({ min: 5, max: 60 }),
    cuisines: fc.subarray(CUISINES, { maxLength: 2 }),
    hours,
  });
const tables = fc
  .tuple(
    fc.array(table(fc.constant("always")), { minLength: 6, maxLength: 6 }),
    fc.array(table(fc.constantFrom("lunch only", "closed on day 2")), { maxLength: 2 }),
  )
  .map((lists) => lists.flat());
const cases = fc.record({
  days: fc.constantFrom([2], [1, 2]),
  travellers: fc.integer({ min: 1, max: 5 }),
  style: fc.constantFrom("budget", "mid-range", "luxury"),
  journeys: three(some(journey, 3)),
  stays: three(some(stay, 4)),
  tables: three(tables),
  avoided: fc.subarray(["flight", "car"], { maxLength: 1 }),
  roomType: fc.constantFrom(null, null, "private", "entire"),
  allowed: fc.subarray(["pets"]),
  cuisines: fc.subarray(CUISINES),
  margin: fc.constantFrom(-1, 0, 0, 1, 40, 300, 5000),
});

const product = (lists) =>
  lists.reduce((all, list) => all.flatMap((so) => list.map((one) => [...so, one])), [[]]);
const total = (numbers) => numbers.reduce((a, b) => a + b, 0);
const isOpen = ({ hours }, day, meal) =>
  hours === "always" || (hours === "lunch only" ? meal === "lunch" : day !== 2);

function isAllowed(one, { roomType, allowed }) {
  const forbidden = allowed.some((thing) => one.forbids.includes(thing));
  return one.min_nights === 1 && (roomType ?? one.room_type) === one.room_type && !forbidden;
}

/** Each stop has one night, so leg n is on day n + 1. */
function mealsBetween(legs, stays) {
  const doors = legs.map(({ mode, hour }, at) => ({
    setsOff: at * 1440 + hour * 60 - ACCESS[mode][0],
    ready: at * 1440 + (hour + 2) * 60 + ACCESS[mode][1],
  }));
  return stays.map(({ breakfast }, stop) =>
    product([[stop + 1, stop + 2], Object.keys(SITTINGS)]).filter(([day, meal]) => {
      const [earliest, latest, minutes] = SITTINGS[meal];
      const midnight = (day - 1) * 1440;
      const isHadBefore = ({ setsOff }) => midnight + earliest + minutes + 20 <= setsOff;
      if (meal === "breakfast" && (day === 1 || (breakfast && day === stop + 2))) return false;
      const isInTime = doors[stop].ready + 20 <= midnight + latest;
      return isInTime && !(stop > 0 && isHadBefore(doors[stop])) && isHadBefore(doors[stop + 1]);
    }),
  );
}

/** The least that one person's meals at a stop can cost, for each set of cuisines that they cover. */
function cheapestByCuisines(meals, restaurants, cost = 0, eaten = [], found = new Map()) {
  const [next, ...rest] = meals;
  const key = [...new Set(eaten)].sort().join();
  if (!next) return found.set(key, Math.min(cost, found.get(key) ?? Infinity));
  for (const one of restaurants.filter((candidate) => isOpen(candidate, ...next))) {
    const others = restaurants.filter((other) => other !== one);
    cheapestByCuisines(rest, others, cost + one.price, [...eaten, ...one.cuisines], found);
  }
  return found;
}

/** Infinity if nothing meets the requirements at any price. */
function lowestTotal(sample) {
  const { days, travellers, avoided, cuisines } = sample;
  const known = new Map();
  function eating(meals, stop) {
    const key = `${stop} ${meals.join()}`;
    if (!known.has(key)) known.set(key, [...cheapestByCuisines(meals, sample.tables[stop])]);
    return known.get(key);
  }
  const routes = product(sample.journeys.slice(0, days.length + 1)).filter(
    (legs) =>
      !legs.some(({ mode }) => avoided.includes(mode)) &&
      new Set(legs.map(({ mode }) => mode === "car")).size === 1,
  );
  const beds = product(
    sample.stays.slice(0, days.length).map((all) => all.filter((one) => isAllowed(one, sample))),
  );
  const totals = product([routes, beds]).flatMap(([legs, stays]) =>
    product(mealsBetween(legs, stays).map(eating))
      .filter((stops) => cuisines.every((name) => stops.some(([eaten]) => eaten.includes(name))))
      .map(
        (stops) =>
          total(legs.map(({ price, seats }) => price * Math.ceil(travellers / seats))) +
          total(stays.map(({ price, sleeps }) => price * Math.ceil(travellers / sleeps))) +
          travellers * (total(stops.map(([, cost]) => cost)) + ALLOWANCE * total(days)),
      ),
  );
  return totals.reduce((a, b) => Math.min(a, b), Infinity);
}

function planFor(sample, limit) {
  const stops = stopsOf(sample.days.map((days, at) => ({ place: STOPS[at], days })));
  const requirements = [
    ...sample.avoided.map((mode) => ({ kind: "mode", mode, wanted: false })),
    ...(sample.roomType ? [{ kind: "room_type", room_type: sample.roomType }] : []),
    ...sample.allowed.map((name) => ({ kind: "must_allow", name })),
    ...sample.cuisines.map((name) => ({ kind: "cuisine", name })),
  ].map(asked);
  const { travellers, style } = sample;
  const terms = { travellers, style, requirements, start_date: "2027-04-01", budget_limit: limit };
  const clock = (hour) => `${String(hour).padStart(2, "0")}:00`;
  const OPEN = {
    "lunch only": [{ days: [1, 2, 3], spans: [[660, 960]] }],
    "closed on day 2": [{ days: [2], spans: [] }],
  };
  return composeByRules(
    tripWith(briefWith(HOME, stops, terms), {
      journeys: ({ day }) =>
        sample.journeys[day - 1].map(({ hour, ...rest }) => ({
          ...rest,
          departs: clock(hour),
          arrives: clock(hour + 2),
        })),
      stays: ({ first_day }) => sample.stays[first_day - 1],
      restaurants: ({ first_day }) =>
        sample.tables[first_day - 1].map(({ hours, ...rest }) => ({
          ...rest,
          ...(OPEN[hours] && { open: OPEN[hours] }),
        })),
      sights: () => Array.from({ length: 8 }, () => ({})),
    }),
  );
}

/** Looks each choice up in the inventory by its id, and trusts nothing else that the plan says of it. */
function expectKept(plan, sample, limit) {
  const numberOf = ({ option_id }) => Number(option_id.split(" ").at(-1));
  const legs = plan.flights.map((leg, at) => sample.journeys[at][numberOf(leg)]);
  const stays = plan.stays.map((one, at) => sample.stays[at][numberOf(one)]);
  const meals = plan.days.flatMap(({ day, activities }) =>
    activities.filter(({ meal }) => meal).map((one) => ({ ...one, day })),
  );
  const eaten = meals.map(
    (one) => sample.tables[one.option_id.startsWith("Lyon") ? 0 : 1][numberOf(one)],
  );
  const { travellers } = sample;
  expect(legs.filter(({ mode }) => sample.avoided.includes(mode))).toEqual([]);
  expect(new Set(legs.map(({ mode }) => mode === "car")).size).toBe(1);
  expect(stays.filter((one) => isAllowed(one, sample))).toHaveLength(sample.days.length);
  expect(new Set(meals.map(({ option_id }) => option_id)).size).toBe(meals.length);
  expect(meals).toHaveLength(mealsBetween(legs, stays).flat().length);
  expect(meals.filter(({ day, meal }, at) => !isOpen(eaten[at], day, meal))).toEqual([]);
  expect(eaten.flatMap(({ cuisines }) => cuisines)).toEqual(
    expect.arrayContaining(sample.cuisines),
  );
  const cost =
    total(legs.map(({ price, seats }) => price * Math.ceil(travellers / seats))) +
    total(stays.map(({ price, sleeps }) => price * Math.ceil(travellers / sleeps))) +
    travellers * (total(eaten.map(({ price }) => price)) + ALLOWANCE * total(sample.days));
  expect(plan.budget.total).toBe(cost);
  expect(cost).toBeLessThanOrEqual(limit);
}

test("a plan meets everything when some choice does, and fails a check when none does", () => {
  const seen = { met: 0, overBudget: 0, impossible: 0 };
  const holds = fc.property(cases, (sample) => {
    const lowest = lowestTotal(sample);
    const limit = Number.isFinite(lowest) ? lowest + sample.margin : 5000;
    const plan = planFor(sample, limit);
    const failed = plan.checks.filter(({ passed }) => !passed);
    if (lowest <= limit) {
      seen.met += 1;
      expect(failed).toEqual([]);
      expectKept(plan, sample, limit);
    } else if (Number.isFinite(lowest)) {
      seen.overBudget += 1;
      expect(failed).toMatchObject([
        { name: "within_budget", detail: expect.stringContaining("is $1 over") },
      ]);
      expectKept(plan, sample, lowest);
    } else {
      seen.impossible += 1;
      expect(failed).not.toEqual([]);
    }
  });
  fc.assert(holds, {
    seed: 1,
    numRuns: 200,
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(5);
});
