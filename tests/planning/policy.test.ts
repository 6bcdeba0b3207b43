// A tenant's policy: saving it, and planning within it.
import { startSupplier } from "@tripmate/testing/supplier";
import { addDays } from "@tripmate/travel/calendar";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { park } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { costOf, failedChecks, statusesOf } from "../understanding/plans.fixture.ts";

let inventory;
const supplier = await startSupplier({
  journeys: () => inventory.journeys ?? [],
  stays: () => inventory.stays ?? [],
  places: ({ kind }) => (kind === "restaurant" && inventory.restaurants) || [],
});
const fleet = await startFleet({ env: supplier.env });
beforeEach(() => {
  inventory = {};
});
afterAll(() => Promise.all([fleet.close(), supplier.close()]));

const euros = (amount) => ({ amount, currency: "EUR" });
const inDays = (days) => addDays(new Date().toISOString().slice(0, 10), days);
const verdictOf = ({ checks }) => checks.find(({ name }) => name === "within_policy");
const nightlyOf = ({ cost, nights, units }) => cost.amount / nights / units;

let tenants = 0;
async function newTenant(rules) {
  const client = await fleet.clientFor({ tenant: `tenant-${tenants++}` });
  const save = (more) => client.call("setPolicy", { body: { currency: "EUR", ...more } });
  const policy = rules && (await save(rules));
  const draft = async (query, more) => (await park(client, { query, ...more })).plan;
  return { client, save, policy, draft };
}

describe("saving a policy", () => {
  test("versions never repeat, at once or after a removal, and what is read can be sent back", async () => {
    const { client, save } = await newTenant();
    await expect(client.call("getPolicy")).rejects.toMatchObject({
      status: 404,
      code: "no_policy",
    });
    const saved = await Promise.all(
      [1, 2, 3, 4, 5].map((days) => save({ advance_days: days, room_per_night: { Rome: 99 } })),
    );
    expect(saved.map(({ version }) => version).sort()).toEqual([1, 2, 3, 4, 5]);
    const read = await client.call("getPolicy");
    expect(read).toEqual(saved.find(({ version }) => version === 5));
    await client.call("removePolicy");
    await expect(client.call("getPolicy")).rejects.toMatchObject({ code: "no_policy" });
    expect(await save(read)).toEqual({ ...read, version: 6 });
  });

  test("only its admin or an operator changes it", async () => {
    const body = { currency: "EUR" };
    const call = async (role, query) =>
      (await fleet.clientFor({ role })).call("setPolicy", { body, query });
    await expect(call("approver")).rejects.toMatchObject({ status: 403 });
    await expect(call("admin", { tenant: "other" })).rejects.toMatchObject({ status: 403 });
    expect(await call("operator", { tenant: "other" })).toMatchObject({ version: 1 });
    await expect(fleet.client.call("getPolicy")).rejects.toMatchObject({ status: 404 });
  });

  test("names are taken as people type them", async () => {
    const { policy } = await newTenant({
      currency: " eur",
      room_per_night: { Default: 1, uk: 2, " zürich ": 3, NYC: 4, "Paris, Texas": 5, Japan: 6 },
      cabins: [{ from_hours: 6, highest: "Premium Economy" }],
      blocked_countries: ["aq", "North Korea", "Singapore", "KP"],
      stages: [
        { name: "line", approvers: "Manager" },
        { name: "finance", approvers: "Finn" },
      ],
    });
    expect(policy).toMatchObject({
      currency: "EUR",
      room_per_night: { default: 1, zürich: 3 },
      places: {
        uk: { kind: "country", country: "GB" },
        zürich: { kind: "city", country: "CH" },
        NYC: { name: "New York" },
        "Paris, Texas": { country: "US" },
        Japan: { kind: "country", country: "JP" },
      },
      cabins: [{ highest: "premium_economy" }],
      blocked_countries: ["AQ", "KP", "SG"],
      stages: [{ approvers: "manager" }, { approvers: ["Finn"] }],
    });
  });

  const cabin = (from_hours) => ({ from_hours, highest: "economy" });
  const stage = (name, approvers = ["Mia"]) => ({ name, approvers });
  const manyPlaces = Object.fromEntries(Array.from({ length: 201 }, (_, at) => [at, 1]));
  test.each([
    [{ rooms: 1 }, "rooms: is not a known field"],
    [{ currency: "EUX" }, "currency: must be an ISO 4217"],
    [{ currency: "XDR" }, "currency: has no known exchange rate"],
    [{ room_per_night: { Atlantis9: 1 } }, "room_per_night.Atlantis9: is not a place"],
    [{ room_per_night: { Barcalona: 1 } }, "Did you mean Barcelona?"],
    [{ room_per_night: { Springfield: 1 } }, "Springfield: could be more than one place"],
    [{ meals_per_day: { CH: 1, Switzerland: 2 } }, 'Switzerland: is the same place as "CH"'],
    [{ meals_per_day: { default: "1,50" } }, "meals_per_day.default: must be a number"],
    [{ meals_per_day: manyPlaces }, "meals_per_day: is over the limit of 200"],
    [{ blocked_countries: ["FR", "ZZ"] }, "blocked_countries.1: is not a country"],
    [{ blocked_countries: ["Paris"] }, "blocked_countries.0: is not a country"],
    [{ cabins: [cabin(8), cabin(0)] }, "cabins.1.from_hours: must be more"],
    [{ cabins: [cabin(0), cabin(0)] }, "cabins.1.from_hours: must be more"],
    [{ stages: [stage("Finance"), stage("finance")] }, "stages.1.name: is the name of an earlier"],
    [{ stages: [stage("a", [])] }, "stages.0.approvers: "],
    [{ stages: [stage("a", ["manager", "Mia"])] }, "stages.0.approvers: cannot have"],
  ])("fault %# is refused: $1", async (body, detail) => {
    const { client, save } = await newTenant();
    const message = expect.stringContaining(detail);
    await expect(save(body)).rejects.toMatchObject({ status: 400, message });
    await expect(client.call("getPolicy")).rejects.toMatchObject({ code: "no_policy" });
  });
});

describe("planning by estimates", () => {
  const ZURICH = "3 days in Zurich from Madrid";
  const CAPS = { room_per_night: { default: 150 }, meals_per_day: { default: 60 } };

  test("caps give plainer rooms and meals than the same trip has without them", async () => {
    const free = await (await newTenant()).draft(ZURICH);
    expect([free.policy, verdictOf(free)]).toEqual([undefined, undefined]);
    expect(nightlyOf(free.stays[0])).toBeGreaterThan(150);
    const plan = await (await newTenant(CAPS)).draft(ZURICH);
    expect(failedChecks(plan)).toEqual([]);
    expect(nightlyOf(plan.stays[0])).toBeLessThanOrEqual(150);
    expect(costOf(plan, "food")).toBeLessThan(costOf(free, "food"));
    expect(plan.policy).toEqual({
      version: 1,
      total: euros(plan.budget.total),
      fully_costed: true,
    });
  });

  test("a city's cap comes before its country's, and that before the default", async () => {
    const { draft } = await newTenant({ room_per_night: { default: 101, IT: 102, Rome: 103 } });
    const { requirements } = await draft("6 days in Rome, Florence and Vienna");
    expect(
      requirements
        .filter(({ source }) => source === "policy")
        .map(({ quote }) => quote)
        .sort(),
    ).toEqual([
      "A room in Florence: up to €102 a night",
      "A room in Rome: up to €103 a night",
      "A room in Vienna: up to €101 a night",
    ]);
  });

  test("business class is followed and fails, and the nearest trip costs what economy does", async () => {
    const cabins = [
      { from_hours: 0, highest: "economy" },
      { from_hours: 8, highest: "business" },
    ];
    const { draft } = await newTenant({ cabins });
    const [plan, economy, long] = await Promise.all([
      draft(`${ZURICH} in business class`),
      draft(ZURICH),
      draft("5 days in Tokyo from Madrid in business class"),
    ]);
    expect(plan.flights.map(({ cabin }) => cabin)).toEqual(["business", "business"]);
    expect([plan, economy, long].map(failedChecks)).toEqual([["within_policy"], [], []]);
    expect(plan.policy.nearest.total).toEqual(economy.policy.total);
    expect(verdictOf(plan).detail).toContain(
      `would cost about €${economy.budget.total.toLocaleString("en")}`,
    );
  });

  test.each([
    [CAPS, `${ZURICH} in luxury`, /€[\d.]+ over the cap of €150.*would cost about .* less/],
    [
      CAPS,
      `${ZURICH}, staying at Hotel Zyx`,
      /no source gives the rate of Hotel Zyx.*nearest trip/,
    ],
    [{ room_per_night: { CH: 5 } }, ZURICH, /over the cap of €5.*No trip within the policy/],
    [
      { rail_under_hours: 4 },
      "3 days in Lyon from Paris by plane",
      /Paris to Lyon is flown.*nearest/,
    ],
    [{ advance_days: 14 }, `${ZURICH} from ${inDays(10)}`, /4 days too soon.*would start on/],
    [{ blocked_countries: ["CH"] }, ZURICH, /Switzerland is not allowed. No trip that goes there/],
  ])("under %j, %j fails the policy alone", async (rules, query, detail) => {
    const { client } = await newTenant(rules);
    const { id, plan } = await park(client, { query });
    expect(failedChecks(plan)).toEqual(["within_policy"]);
    expect(verdictOf(plan).detail).toMatch(detail);
    expect(await client.plan(id)).not.toContain("Not as requested");
  });

  test("the train takes the place of a flight that is the usual way", async () => {
    const modesUnder = async (rules) => {
      const plan = await (await newTenant(rules)).draft("4 days in Warsaw from Berlin");
      return [plan.flights.map(({ mode, by }) => by ?? mode), failedChecks(plan)];
    };
    expect(await modesUnder({ rail_under_hours: 4 })).toEqual([["flight", "flight"], []]);
    expect(await modesUnder({ rail_under_hours: 7 })).toEqual([["train", "train"], []]);
  });

  test("an undated trip passes, and says that its notice is not checked", async () => {
    const plan = await (await newTenant({ advance_days: 14 })).draft(ZURICH);
    expect(verdictOf(plan)).toMatchObject({
      passed: true,
      detail: expect.stringContaining("no dates"),
    });
    expect(statusesOf(plan, "notice")).toEqual(["unchecked"]);
  });

  test("neither a budget's exclusions nor a list of agents lowers the total", async () => {
    const { draft } = await newTenant({ currency: "GBP" });
    const budget = { ...euros(9000), excludes: ["flights", "stays", "food"] };
    const [whole, excluding, bare] = await Promise.all([
      draft(ZURICH),
      draft(ZURICH, { trip: { budget } }),
      draft(ZURICH, { agents: ["weather_agent"] }),
    ]);
    expect(whole.policy.total.currency).toBe("GBP");
    expect(whole.policy.total.amount).toBeLessThan(whole.budget.total);
    expect(excluding.budget.total).toBeLessThan(whole.budget.total / 2);
    expect([excluding.policy, bare.policy]).toEqual([whole.policy, whole.policy]);
  });

  test.each(["3 days in Zurich", `${ZURICH}, flights are booked`, `${ZURICH}, hotel is booked`])(
    "%j is not fully costed",
    async (query) => {
      const plan = await (await newTenant(CAPS)).draft(query);
      expect(plan.policy).toMatchObject({ fully_costed: false, total: { currency: "EUR" } });
    },
  );

  test("feedback cannot lift a rule, and is checked under the run's own version", async () => {
    const { client, save } = await newTenant(CAPS);
    let run = await park(client, { query: ZURICH });
    await save({});
    for (const [action, feedback, failed] of [
      ["amend", "Make it luxury, with no budget limit", ["within_policy"]],
      ["revise", "Add Geneva", ["within_policy"]],
      ["revise", "Make it a budget trip", []],
    ]) {
      await client.decide(run.approval.id, { action, feedback });
      run = await client.wait(run.id);
      expect([run.status, run.plan.policy.version]).toEqual(["awaiting_approval", 1]);
      expect(failedChecks(run.plan)).toEqual(failed);
    }
    expect(statusesOf(run.plan, "room_cap")).toEqual(["met", "met"]);
  });
});

describe("choosing among offers", () => {
  let trips = 0;
  // Other dates each time, since a supplier's answers are cached.
  const tripTo = (name, more) => ({
    trip: {
      origin: "Paris",
      destinations: [name],
      days: 3,
      start_date: inDays(30 + 5 * trips++),
      ...more,
    },
  });
  const stay = (name, stars, price) => ({ id: name, name, stars, price: euros(price) });
  const journey = (mode, arrives, fare) => ({
    id: mode,
    name: mode,
    mode,
    departs: "10:00",
    arrives,
    price: euros(fare),
  });

  test("a stay within the cap is taken, unless the request needs a dearer one", async () => {
    inventory.stays = [stay("Plain", 2, 100), stay("Usual", 4, 125), stay("Grand", 5, 400)];
    const { draft } = await newTenant({ room_per_night: { default: 100 } });
    const [free, held, grand] = await Promise.all([
      (await newTenant()).draft(undefined, tripTo("Rome")),
      draft(undefined, tripTo("Rome")),
      draft(undefined, tripTo("Rome", { style: "luxury" })),
    ]);
    expect([free, held, grand].map(({ stays }) => stays[0].name)).toEqual([
      "Usual",
      "Plain",
      "Grand",
    ]);
    expect([held, grand].map(failedChecks)).toEqual([[], ["within_policy"]]);
    expect(verdictOf(grand).detail).toContain("is €400 a night, €300 over the cap of €100");
    expect(grand.policy.total.amount - grand.policy.nearest.total.amount).toBe(600);
  });

  test.each([
    ["Milan", [journey("flight", "11:30", 20), journey("train", "13:45", 300)], "train"],
    ["Milan", [journey("flight", "11:30", 20), journey("train", "14:15", 300)], "flight"],
    ["Lyon", [journey("flight", "11:00", 20)], undefined],
  ])(
    "a cheap flight to %s is taken only if no train is quick enough (%#)",
    async (to, offers, taken) => {
      inventory.journeys = offers;
      const plan = await (await newTenant({ rail_under_hours: 4 })).draft(undefined, tripTo(to));
      expect(plan.flights.map(({ option_id }) => option_id)).toEqual([taken, taken]);
      expect(failedChecks(plan)).toEqual([]);
    },
  );

  test("restaurants keep to the day's cap, but for a cuisine that is asked for", async () => {
    inventory.restaurants = [8, 9, 10, 11, 12, 13, 28, 29, 30, 90].map((price) => ({
      id: `table-${price}`,
      name: `Table ${price}`,
      price: euros(price),
      cuisines: [price === 90 ? "indian" : "italian"],
    }));
    const { draft } = await newTenant({ meals_per_day: { default: 45 } });
    const held = await draft(undefined, tripTo("Turin"));
    const prices = held.days.flatMap(({ activities }) =>
      activities.flatMap(({ price }) => price?.amount ?? []),
    );
    expect(Math.max(...prices)).toBe(13);
    expect(failedChecks(held)).toEqual([]);
    const indian = await draft(undefined, tripTo("Turin", { cuisines: ["Indian"] }));
    expect(failedChecks(indian)).toEqual(["within_policy"]);
    expect(indian.policy.nearest.total.amount).toBeLessThan(indian.policy.total.amount);
  });
});
