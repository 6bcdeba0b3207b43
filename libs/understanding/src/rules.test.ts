import { expect, test } from "vitest";
import { constraintsOf } from "@tripmate/reading/constraints";
import { useReader } from "./reading.fixture.ts";

const requirementsOf = useReader();
const read = async (query) => constraintsOf(await requirementsOf(query));

test.each([
  ["to bali from bombay", "Mumbai", ["Bali"]],
  ["Flights from NYC to Sao Paulo", "New York", ["São Paulo"]],
  ["LONDON TO NICE FOR 5 NIGHTS", "London", ["Nice"]],
  ["I live in Reading and want a nice trip to Split, we split the cost", "Reading", ["Split"]],
  ["Kyoto, Japan and Osaka in March", null, ["Kyoto", "Osaka"]],
  ["Trip to Amsterdam, New York and Tokyo", null, ["Amsterdam", "New York", "Tokyo"]],
  ["10 days in Italy, avoid Venice, and see the Colosseum", null, ["Italy"]],
  ["Italy: Rome and Florence", null, ["Rome", "Florence"]],
  ["Madrid for 3 days, and visit the Prado", null, ["Madrid"]],
  ["My sister in Boston says Lisbon is nice. Plan 4 days from Dublin", "Dublin", ["Lisbon"]],
  ["Plan A Trip To New York City From Chicago", "Chicago", ["New York"]],
  ["A trip to Narnia and Rome", null, ["Narnia", "Rome"]],
  ["Central America for 12 days", null, ["Central America"]],
  ["backpacking southeast asia from manchester", "Manchester", ["South-East Asia"]],
  ["A trip to Europe: Paris and Rome", null, ["Paris", "Rome"]],
  ["Flying into Milan and out of Rome, from Boston", "Boston", ["Milan", "Rome"]],
  ["I'm from Canada but live in Berlin, 4 days in Naples", "Berlin", ["Naples"]],
  ["What can I do on a layover in Doha?", null, ["Doha"]],
  ["Day trip from London to Oxford", "London", ["Oxford"]],
  ["Sydney to Auckland return", "Sydney", ["Auckland"]],
  ["new zealand south island by campervan", null, ["South Island"]],
  ["somewhere warm with a bath and mobile signal", null, []],
])("finds the places in %s", async (query, from, to) => {
  const { origin, destinations } = await read(query);
  expect([origin?.name ?? null, destinations.map(({ name }) => name)]).toEqual([from, to]);
});

test.each([
  ["Trip to Paris", "FR"],
  ["Trip to Paris, Texas", "US"],
  ["Seville and Cordoba", "ES"],
])("settles a shared name in %s", async (query, country) => {
  expect((await read(query)).destinations.at(-1).country).toBe(country);
});

test.each([
  ["me and my wife", 2],
  ["a family of four", 4],
  ["2 adults and a kid", 3],
  ["with 3 friends", 4],
  ["with my parents", 3],
  ["two couples", 4],
  ["with kids", 3],
  ["w/ wife & toddler", 3],
  ["taking mom", 2],
  ["30 students and 3 teachers", 33],
  ["staying with friends", null],
  ["for 3000", null],
  ["couple", 2],
  ["with kids. We are 4 people and we love food", 4],
  ["2 people and a baby", 3],
  ["I'm travelling with kids", 3],
  ["solo", 1],
  ["our honeymoon", 2],
  ["for two, with a car that seats 7 people", 2],
  ["for 2 lakhs", null],
  ["for 3 March", null],
  ["to visit my brother", null],
])("counts the party in %s", async (words, travellers) => {
  expect((await read(`Rome, ${words}`)).travellers).toBe(travellers);
});

test.each([
  ["1200 EUR, from 10 June", { start_date: "2027-06-10", budget: { amount: 1200 } }],
  ["$1,200 per couple", { budget: { amount: 600, scope: "per_person" } }],
  ["25.000 TL", { budget: { amount: 25000, currency: "TRY" } }],
  ["R 30 000", { budget: { amount: 30000, currency: "ZAR" } }],
  ["we r 4 people", { budget: null, travellers: 4 }],
  ["5 days for 3000", { budget: { amount: 3000 } }],
])("reads the figures in %s", async (words, constraints) => {
  expect(await read(`Lisbon, ${words}`)).toMatchObject(constraints);
});

test("adds up the lengths of several stays", async () => {
  expect((await read("3 days in Rome and 2 in Florence")).days).toBe(5);
  expect((await read("2 nights in Rome, 2 nights in Florence")).days).toBe(5);
});

test("reads a request the same however it is typed", async () => {
  const query = "we're 2 adults going to Lisbon from Oslo for 5 days in May, 900 EUR";
  const clean = await read(query);
  expect(clean).toMatchObject({ days: 5, travellers: 2, budget: { amount: 900 } });
  const pasted = query.replaceAll(" ", "\u00a0").replace("'", "’").replace("5", "５");
  for (const typed of [query.toUpperCase(), query.toLowerCase(), pasted]) {
    expect(await read(typed)).toEqual(clean);
  }
});

test("finds a place at the end of the longest request", async () => {
  const query = `${"Quiet lanes, tall pines, warm bread. ".repeat(200)}Plan 4 days in Vienna.`;
  expect((await read(query)).destinations).toEqual([{ name: "Vienna", country: "AT" }]);
});
