// One model-written request or remark of each kind that people send, through a fleet in rules mode.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { markTrip } from "../eval/mark-trip.ts";
import { scoreRow } from "../eval/trips.ts";
import { startFleet } from "../harness/index.ts";

let fleet;
beforeAll(async () => {
  fleet = await startFleet();
});
afterAll(() => fleet?.close());

const draftOf = async (query) => fleet.client.wait((await fleet.client.submit({ query })).id);
const planOf = async (query) => (await draftOf(query)).plan;
const missesIn = (marks) => marks.filter(({ right }) => !right);
const sightsOn = (day) => day.activities.filter(({ kind }) => kind === "sight");
const statusOf = ({ requirements }, kind) => requirements.find((one) => one.kind === kind).status;
const meetsRequest = ({ checks }) => checks.find(({ name }) => name === "request_met").passed;

const MAIL = `Hello,

I have to be in Dublin from 3 to 6 May, travelling from Zurich.

Kind regards,
Sales desk, Hamilton Branch
4 Adelaide Road`;

// prettier-ignore
const REQUESTS = [
  ["4 days in London from Oslo, with the British Museum and Hyde Park", { destinations: ["London"], with_sights: ["British Museum", "Hyde Park"], plain: true }],
  ["Bali for 8 days from Perth. Split between Ubud and Seminyak", { stops_within: ["ID"], plain: true }],
  ["Golden Triangle, 8 days from Dubai", { destinations: ["Golden Triangle"], plain: true }],
  ["Ring Road, 11 days from Leeds", { destinations: ["Ring Road"], plain: true }],
  ["Driving from Los Angeles to Santa Barbara, 3 days, no flights", { origin: "Los Angeles", destinations: ["Santa Barbara"], no_flights: true }],
  ["Munich 9-11 March from Rome, audit. Project ZED-40, PO 77310", { days: 3, budget: null, destinations: ["Munich"] }],
  ["Last spring we had 9 days in Greece. Now plan 3 days in Porto", { days: 3, destinations: ["Porto"] }],
  ["AMS → JFK 5-12 April, 3 pax", { origin: "Amsterdam", destinations: ["New York"], days: 8, travellers: 3, plain: true }],
  ["YVR to HNL 27 Feb - 5 Mar", { destinations: ["Honolulu"], days: 7, budget: null }],
  ["3 days in Porto from Leeds, lunch with jim on day 2", { destinations: ["Porto"] }],
  ["A jaunt from Leeds to Rome, Athens, 6 days", { destinations: ["Rome", "Athens"] }],
  ["1 pax AMS to BCN out 22 Feb back 26 Feb", { origin: "Amsterdam", destinations: ["Barcelona"], days: 5 }],
  ["Chicago conference 15-18 March, from Paris, economy", { destinations: ["Chicago"], days: 4, plain: true }],
  ["I write Python all day. 4 days in Porto from Berlin", { destinations: ["Porto"] }],
  ["See the Louvre and the Eiffel Tower, 3 days", { days: 3, with_sights: ["Louvre", "Eiffel Tower"] }],
  ["My son Austin and I want 4 days in Madrid", { destinations: ["Madrid"], travellers: 2 }],
  ["3 days in Vienna from Milan for me, Ola and Tom", { travellers: 3, destinations: ["Vienna"] }],
  ["2 nights Ghent, 1 night Antwerp, 3 nights Amsterdam, from Paris", { nights: { Ghent: 2, Antwerp: 1, Amsterdam: 3 }, days: 7 }],
  ["Into Venice, out of Naples, 9 days, home is Boston", { origin: "Boston", destinations: ["Venice", "Naples"], in_order: true }],
  ["arrive osaka, depart tokyo. 9 days. based in perth", { origin: "Perth", destinations: ["Osaka", "Tokyo"], in_order: true }],
  ["Tokyo for 8 days from Leeds, happy to change planes in Doha", { destinations: ["Tokyo"] }],
  ["5 days in Dubai from Mumbai. We don't need to fly to Seattle!", { destinations: ["Dubai"] }],
  ["I get 4 weeks of leave but only want to be away for 9 days. Vietnam, from Perth", { days: 9 }],
  ["We spent $900 on tickets, which leaves $2,400 for a week in Seoul", { budget: { amount: 2400 } }],
  ["Rome 4 days, 800 EUR for hotels", { budget: null }],
  [MAIL, { origin: "Zurich", destinations: ["Dublin"], days: 4, plain: true }],
];

// prettier-ignore
const REMARKS = [
  ["Why would we go to Portugal?? We only want Italy", {}],
  ["we don't need to fly to Denver!", {}],
  ["Looks lovely, thanks Adelaide!", {}],
  ["Wish we could stay a month!", {}],
  ["Austin is coming instead of my sister", {}],
  ["Naples instead", {}],
  ["Charlotte and her husband are coming", {}],
  ["we're one fewer", { travellers: 1 }],
  ["I'm moving to Milan before then", {}],
  ["Glad this one's simpler", {}],
  ["Two nights will do for Rome", { nights: { Rome: 2, Florence: 4 } }],
  ["We are two days short", {}],
  ["The hotel could not be better", {}],
  ["Use Geneva instead of Zurich", { origin: "Geneva" }],
  ["Too basic, we'd like a nicer hotel", { style: "up" }],
  ["a less expensive place to stay would suit us better", { style: "down" }],
  ["Do Florence first and finish in Rome", { stops: ["Florence", "Rome"] }],
  ["One night in Florence is enough, give the rest to Rome", { nights: { Rome: 5, Florence: 1 } }],
  ["We've gone off Florence, leave it out", { stops: ["Rome"] }],
  ["Day 2 is too much walking", { lighter_day: 2 }],
  ["My cousin Phoenix will join us", { travellers: 3 }],
  ["bring it forward by two days", { start_date: "05-11" }],
  ["one month later", { start_date: "06-13" }],
  ["let's leave on the 22nd", { start_date: "05-22" }],
  ["Change the departure city to Munich", { origin: "Munich" }],
  ["Our last trip was 900 EUR for 3 days. Anyway, make it 8 days", { days: 8 }],
  ["skip the Colosseum", { without_sights: ["Colosseum"] }],
  ["Take the train, not a plane", { no_flights: true }],
];

describe("a request", () => {
  test.each(REQUESTS)("%s", async (query, labels) => {
    expect(missesIn(markTrip({ query, ...labels }, await draftOf(query)))).toEqual([]);
  });

  test("lists each corrected spelling as an assumption", async () => {
    const plan = await planOf("6 days lisbonn and madird from dublin");
    expect(plan.assumptions.join()).toMatch(/lisbonn.*Lisbon.*madird.*Madrid/);
  });

  test("leaves out a kind of sight", async () => {
    const names = async (query) =>
      (await planOf(query)).days.flatMap(sightsOn).map(({ name }) => name);
    expect((await names("4 days in London")).join()).toMatch(/Museum/);
    expect((await names("4 days in London, anything but museums")).join()).not.toMatch(/Museum/);
  });

  test("costs nothing that is booked, and plans nothing before landing or on the way home", async () => {
    const plan = await planOf(
      "Flights are booked (landing in Rome 19:20 on 6 May, leaving 10 May 09:05) and so is the hotel. Keep it under 900 EUR",
    );
    expect(plan.days.map((day) => sightsOn(day).length > 0)).toEqual([
      false,
      true,
      true,
      true,
      false,
    ]);
    expect(plan.budget.items.map(({ category }) => category).join()).not.toMatch(/flight|stay/i);
    expect(meetsRequest(plan)).toBe(true);
  });

  test("shows a need that no source can confirm as unchecked", async () => {
    const plan = await planOf("4 days in Rome for two. My wife uses a wheelchair");
    expect(statusOf(plan, "need")).toBe("unchecked");
  });

  test.each([
    ["4 days in Rome for 6 adults in 1 room", "rooms", "unchecked"],
    [
      "4 days in Rome from 6 May. Wedding on 7 May at 2pm. Concert on 7 May at 2pm",
      "event",
      "unmet",
    ],
    ["4 days in Rome, fast-paced", "pace", "met"],
    ["9 days in Ghent, fast-paced", "pace", "unmet"],
  ])("judges %s by the plan", async (query, kind, status) => {
    expect(statusOf(await planOf(query), kind)).toBe(status);
  });

  test("owns up to words that the rules do not understand", async () => {
    const plan = await planOf("4 days in Rome. Nothing that involves pigeons");
    expect(plan.requirements.filter(({ status }) => status === "unread")).toMatchObject([
      { quote: "Nothing that involves pigeons" },
    ]);
    expect(meetsRequest(plan)).toBe(false);
  });

  test("names the namesake that it did not choose", async () => {
    expect((await planOf("4 days in Portland from Chicago")).assumptions.join()).toMatch(/Maine/);
  });
});

describe("feedback changes what it asks to, and nothing else", () => {
  const query = "7 days in Rome and Florence from Zurich for two, starting 13 May";
  test.each(REMARKS)("%s", async (feedback, after) => {
    expect(missesIn(await scoreRow(fleet.client, { query, feedback, after }))).toEqual([]);
  });
});
