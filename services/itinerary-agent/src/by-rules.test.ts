import { roster } from "@tripmate/agent/roster.fixture";
import { Plan } from "@tripmate/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { draftPlan } from "./draft.ts";
import { priceTrip } from "@tripmate/understanding/brief/prices";
import { failuresOf, sightsOf, useTrips } from "./state.fixture.ts";
import { tripOf } from "@tripmate/itinerary/trip";

const { tools, stateFor } = useTrips();
const draft = async (state) => Plan.parse((await draftPlan({ roster, state, tools })).plan);
const planFor = async (sketch) => draft(await stateFor(sketch));
const on = (plan, day) => sightsOf({ days: [plan.days[day - 1]] });
const MOSTLY_EMPTY = /^The plan is mostly empty[^.]*\.$/;
const JAPAN = { from: "Delhi", route: { Tokyo: 4, Kyoto: 3 } };

test("a long flight has its day, and the best sights fill the others", async () => {
  const plan = await planFor(JAPAN);
  expect(failuresOf(plan)).toEqual([]);
  expect(on(plan, 1)).toEqual([]);
  expect(sightsOf(plan)).toEqual(expect.arrayContaining(["Senso-ji", "Fushimi Inari Shrine"]));
  const shibuya = plan.days.find((day) => sightsOf({ days: [day] }).includes("Meiji Shrine"));
  expect(sightsOf({ days: [shibuya] })).toContain("Shibuya Crossing");
});

test("any length, pace and pair of stops passes every check, or owns up to a missed interest", async () => {
  const towns = ["Tokyo", "Paris", "Cusco", "Bali", "Dubai", "Kathmandu", "Leipzig", "Sydney"];
  const length = fc.integer({ min: 3, max: 9 });
  const sketches = fc.record({
    from: fc.constantFrom("London", "Singapore", undefined),
    route: fc.dictionary(fc.constantFrom(...towns), length, { minKeys: 1, maxKeys: 2 }),
    business: fc.boolean(),
    start_date: fc.constantFrom(null, "2027-04-28"),
    preferences: fc.subarray(["packed", "with children", "nightlife", "no museums"]),
  });
  const holds = fc.asyncProperty(sketches, async (sketch) => {
    const plan = await planFor(sketch);
    const unmet = plan.requirements.filter(({ status }) => ["unmet", "unread"].includes(status));
    // Travel can leave no time for an interest. Nothing else here is ever out of reach.
    for (const one of unmet) {
      expect(one).toMatchObject({
        quote: expect.stringMatching(/^(nightlife|with children)$/),
        detail: expect.stringContaining("no day has time"),
      });
    }
    // Nor are the times ever wrong, though the guide can run out of sights.
    const failed = plan.checks.filter(
      ({ passed, detail }) => !passed && !MOSTLY_EMPTY.test(detail),
    );
    expect(failed.map(({ name }) => name)).toEqual(unmet.length > 0 ? ["request_met"] : []);
  });
  await fc.assert(holds, { seed: 1, numRuns: 40 });
});

test("a trip that is over before its journey out fails", async () => {
  const { checks } = await planFor({ from: "London", route: { Tokyo: 1 } });
  expect(checks.find(({ name }) => name === "schedule_works")).toMatchObject({
    passed: false,
    detail: expect.stringContaining("starts before the one there ends"),
  });
});

test("preferences move sights in and out", async () => {
  const weekend = { route: { Tokyo: 2 } };
  const shopping = await planFor({ ...weekend, preferences: ["shopping", "no temples"] });
  expect(sightsOf(await planFor(weekend))).not.toContain("Akihabara");
  expect(sightsOf(shopping)).toContain("Akihabara");
  expect(sightsOf(shopping)).not.toContain("Senso-ji");
});

test("a preference that rules cannot serve is shown as unchecked", async () => {
  const plan = await planFor({ ...JAPAN, preferences: ["vegan", "food", "accessible"] });
  const statusOf = (words) => plan.requirements.find(({ quote }) => quote === words).status;
  expect([statusOf("vegan"), statusOf("food")]).toEqual(["unchecked", "met"]);
});

test("a journey round the world runs into the second day", async () => {
  const plan = await planFor({ from: "London", route: { Sydney: 5 } });
  expect(plan.days[1].activities).toMatchObject([{ kind: "travel", name: "Arrival: Sydney" }]);
});

test("a stop that travel leaves no time for is pointed out", async () => {
  const plan = await planFor({ from: "Delhi", route: { Kyoto: 3, Osaka: 1 } });
  expect(plan.recommendations[0]).toContain("no time in Osaka");
});

test("a sight asked for by name is planned, as unverified if no source has it", async () => {
  const plan = await planFor({ ...JAPAN, wishes: { include: ["hakone", "Kyoto Moon Tower"] } });
  const tower = plan.days
    .filter(({ place }) => place === "Kyoto")
    .flatMap(({ activities }) => activities)
    .find(({ name }) => name === "Kyoto Moon Tower");
  expect(sightsOf(plan)).toContain("Hakone");
  expect(tower.source).toBeNull();
});

test("a business trip is work with one evening out at most", async () => {
  const plan = await planFor({ from: "Seoul", route: { Tokyo: 3 }, business: true });
  expect(plan.days.every((day) => day.activities.some(({ kind }) => kind === "work"))).toBe(true);
  expect(sightsOf(plan)).toHaveLength(1);
});

test("a place that the guide does not know gets free days, a gap and a failed check", async () => {
  const plan = await planFor({ route: { Bielefeld: 3 } });
  expect(sightsOf(plan)).toEqual([]);
  expect(plan.days[1].activities.map(({ kind }) => kind).join()).toBe("meal,free,meal,free,meal");
  expect(plan.checks.find(({ passed }) => !passed).detail).toMatch(MOSTLY_EMPTY);
  expect(plan.gaps.join()).toContain("Bielefeld");
  expect(plan.stays).toMatchObject([{ nights: 2, source: null }]);
  expect(plan.assumptions.join()).toContain("journey there and back is not costed");
});

test("holidays and rain are noted on their days", async () => {
  const state = await stateFor({ route: { Tokyo: 3 }, start_date: "2027-04-28" });
  const source = { kind: "live", name: "Open-Meteo", url: null };
  const report = { place: "Tokyo", kind: "forecast", date: "2027-04-28", month: null, source };
  const wet = { ...report, summary: "Rain", high_c: 15, low_c: 9, rain_mm: 20 };
  state.findings.weather_agent = { reports: [wet], gaps: [] };
  const plan = await draft(state);
  expect(plan.days[0].notes.join()).toContain("Rain");
  expect(plan.days[1].notes.join()).toContain("Public holiday");
  expect(plan.recommendations.join()).toContain("umbrella");
});

test("an impossible budget is said plainly, with the lowest figure", async () => {
  const state = await stateFor({ ...JAPAN, currency: "INR", budget_limit: 20_000 });
  const plan = await draft(state);
  const cheapest = await planFor({ ...JAPAN, currency: "INR", style: "budget" });
  expect(state.findings.budget_agent.feasible).toBe(false);
  expect(failuresOf(plan)).toEqual(["within_budget", "request_met"]);
  expect(plan.budget.total).toBe(cheapest.budget.total);
  expect(plan.summary).toContain("₹20,000 is not enough");
});

test("a step down in style is said, and the stays follow it", async () => {
  const cheapest = await planFor({ ...JAPAN, style: "budget" });
  const plan = await planFor({ ...JAPAN, budget_limit: cheapest.budget.total });
  expect(plan.summary).toContain("step down");
  expect(plan.stays).toEqual(cheapest.stays);
});

test("a step down to fit a nightly budget is said too", async () => {
  const plan = await planFor({ ...JAPAN, style: "luxury", nightly_limit: 200 });
  expect(plan.summary).toMatch(/In mid-range style.*step down: luxury would cost/);
});

test("with no exchange rate the limit is never passed as met", async () => {
  const state = await stateFor({ ...JAPAN, currency: "XTS", budget_limit: 1e9 });
  expect(await priceTrip(tripOf(state, []), tools)).toMatchObject({
    currency: "USD",
    feasible: null,
  });
  expect(failuresOf(await draft(state))).toEqual(["within_budget", "request_met"]);
});

test("what a skipped agent would give is absent", async () => {
  const plan = await draft({ ...(await stateFor(JAPAN)), findings: {} });
  expect(plan).toMatchObject({ flights: [], stays: [], weather: [], budget: null });
  expect(failuresOf(plan)).toEqual([]);
});

test("a revision lists its changes and the new total", async () => {
  const shorter = await stateFor({ ...JAPAN, route: { Tokyo: 4 } });
  const plan = await draft({ ...shorter, plan: await planFor(JAPAN), changes: ["Kyoto is out."] });
  expect(plan.changes[0]).toBe("Kyoto is out.");
  expect(plan.changes.at(-1)).toContain("The total goes from");
});

test.each([
  ["Do I need a visa for Peru?", "Peru", /depends on your passport/],
  ["Which plug adapter for London?", "London", /type G/],
  ["What currency do they use in Japan?", "Japan", /JPY.*1 USD was about/],
  ["What should I pack for Kyoto?", "Kyoto", /Pack for/],
  ["Best time to visit Tokyo?", "Tokyo", /best months.*April/],
  ["Best\u00a0time  to visit Kyoto?", "Kyoto", /^The best months/],
  ["What is the time difference to Tokyo?", "Tokyo", /9 hours ahead of UTC/],
  ["What to see in Kyoto?", "Kyoto", /Fushimi Inari/],
  ["How expensive is Nepal?", "Nepal", /\$\d+ a room/],
  ["Somewhere with beaches?", null, /places to consider for beach/],
])("%s gets an answer and no days", async (query, place, answer) => {
  const plan = await planFor({ kind: "answer", query, route: place ? { [place]: 1 } : {} });
  expect(plan).toMatchObject({ kind: "answer", days: [], summary: expect.stringMatching(answer) });
  expect(failuresOf(plan)).toEqual([]);
});

test("no sight is planned on its closing day, whichever day the trip starts", async () => {
  for (const day of [1, 2, 3, 4, 5, 6, 7]) {
    const plan = await planFor({ route: { Paris: 4 }, start_date: `2027-03-0${day}` });
    const weekdayOf = (name) => {
      const { date } = plan.days.find((one) => sightsOf({ days: [one] }).includes(name));
      return new Date(date).toLocaleDateString("en", { weekday: "long", timeZone: "UTC" });
    };
    expect(weekdayOf("Louvre")).not.toBe("Tuesday");
    expect(weekdayOf("Musée d'Orsay")).not.toBe("Monday");
  }
});

test("a sight that is asked for and closed is unmet, and an undated plan names closing days", async () => {
  const wishes = { include: ["Louvre"] };
  const tuesday = await planFor({ route: { Paris: 1 }, start_date: "2027-03-02", wishes });
  expect(tuesday.requirements.find(({ kind }) => kind === "sight")).toMatchObject({
    status: "unmet",
    detail: expect.stringContaining("closed on Tuesdays"),
  });
  const { days } = await planFor({ route: { Paris: 4 } });
  const orsay = days.flatMap((day) => day.activities).find(({ name }) => name === "Musée d'Orsay");
  expect(orsay.note).toContain("Usually closed on Mondays");
});

test.each([
  ["Orlando", 14],
  ["Ljubljana", 5],
  ["Naxos", 4],
])("%s fills %i days", async (place, length) => {
  const { days } = await planFor({ route: { [place]: length } });
  expect(days.filter((day) => sightsOf({ days: [day] }).length === 0)).toEqual([]);
});

test("stops that are near each other share no sight, and make no day trip to each other", async () => {
  const coast = sightsOf(await planFor({ route: { Naples: 5, Sorrento: 5 } }));
  expect(coast.filter((name) => name.includes("Pompeii"))).toHaveLength(1);
  expect(sightsOf(await planFor({ route: { Tokyo: 9 } }))).toContain("Hakone");
  expect(sightsOf(await planFor({ route: { Tokyo: 9, Hakone: 2 } }))).not.toContain("Hakone");
});
