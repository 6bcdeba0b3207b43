import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addDays } from "../calendar.ts";
import { readMoney } from "./budget.ts";
import { readDates } from "./dates.ts";
import { findDurations } from "./durations.ts";
import { tidy } from "./text.ts";

const TODAY = "2027-02-09";
const SEEDED = { seed: 7, numRuns: 100 };
const budgetIn = (text) => readMoney(tidy(text)).budget;

describe("money", () => {
  test.each([
    ["under 2 lakhs", 200_000, "INR"],
    ["₹1,50,000", 150_000, "INR"],
    ["1.2 crore", 12_000_000, "INR"],
    ["one and a half lakh", 150_000, "INR"],
    ["$3k", 3000, "USD"],
    ["1.500 €", 1500, "EUR"],
    ["1\u202f500,50\u00a0€", 1500.5, "EUR"],
    ["ＡＥＤ ５０００", 5000, "AED"],
    ["$500 CAD", 500, "CAD"],
    ["two thousand five hundred pounds", 2500, "GBP"],
    ["between 2000 and 3000 euros", 3000, "EUR"],
    ["a budget of 900 all in", 900, null],
    ["flights cost $400, total budget $2,000", 2000, "USD"],
  ])("reads %s", (text, amount, currency) => {
    expect(budgetIn(text)).toMatchObject({ amount, currency });
  });

  test.each(["a 10k run", "under 90 minutes away", "rent a car at $40 a day", "we paid €300"])(
    "finds no budget in %s",
    (text) => expect(budgetIn(text)).toBeNull(),
  );

  test("tells a rate from a total", () => {
    expect(budgetIn("£800 per head")).toMatchObject({ perPerson: true, period: null });
    expect(budgetIn("$120 a night")).toMatchObject({ perPerson: false, period: "night" });
  });

  test("reads a sum the same in every country's grouping", () => {
    const locales = fc.constantFrom("en-US", "en-IN", "de-DE", "fr-FR", "de-CH");
    const property = fc.property(
      fc.integer({ min: 1, max: 99_999_999 }),
      locales,
      (sum, locale) => {
        expect(budgetIn(`up to ${sum.toLocaleString(locale)} EUR`)?.amount).toBe(sum);
      },
    );
    fc.assert(property, SEEDED);
  });
});

describe("lengths", () => {
  test.each([
    ["a fortnight", 14],
    ["5 nights", 6],
    ["a week and a half", 11],
    ["two weeks and 3 days", 17],
    ["twenty-one days", 21],
    ["a long weekend", 3],
    ["4N/5D", 5],
    ["7–10 days", 10],
  ])("reads %s", (text, days) => {
    expect(findDurations(tidy(text))).toMatchObject([{ days, role: "length" }]);
  });

  test("tells a wait or a memory from the trip's length", () => {
    const roles = findDurations("leaving in 2 weeks, booked 3 days ago").map(({ role }) => role);
    expect(roles).toEqual(["offset", "other"]);
  });
});

describe("dates", () => {
  test.each([
    ["March 3-10", "2027-03-03", "2027-03-10"],
    ["between 3 and 10 April", "2027-04-03", "2027-04-10"],
    ["from 28 Dec to 4 Jan", "2027-12-28", "2028-01-04"],
    ["04/03 to 04/20", "2027-04-03", "2027-04-20"],
    ["mid-June", "2027-06-15", null],
    ["over Easter", "2027-03-26", null],
    ["tomorrow", "2027-02-10", null],
    ["sun and sand, we may march on", null, null],
  ])("reads %s", (text, start, end) => {
    expect(readDates(text, TODAY)).toMatchObject({ start, end });
  });

  test.each([
    ["on 03/04", "2027-04-03", "day before the month"],
    ["on 5 January", "2028-01-05", "has passed"],
    ["on 31 June", null, "not in the calendar"],
  ])("says how it read %s", (text, start, note) => {
    expect(readDates(text, TODAY)).toMatchObject({ start, notes: [expect.stringContaining(note)] });
  });

  test("reads any coming day in British, American and ISO form", () => {
    const property = fc.property(fc.nat(1000), (wait) => {
      const date = addDays(TODAY, wait);
      const spell = (locale) =>
        new Date(date).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });
      for (const text of [date, spell("en-GB"), spell("en-US")]) {
        expect(readDates(`leaving ${text}`, TODAY).start).toBe(date);
      }
    });
    fc.assert(property, SEEDED);
  });

  test("never gives a day in the past or an end before the start", () => {
    const part = fc.oneof(
      fc.nat(40).map(String),
      fc.constantFrom("May", "Feb", "2020", "2028", "to", "until", "3/14", "31/2", "Friday"),
    );
    const property = fc.property(fc.array(part, { maxLength: 8 }), (parts) => {
      const { start, end } = readDates(parts.join(" "), TODAY);
      const days = [TODAY, start, end].filter(Boolean);
      expect(days).toEqual(days.toSorted());
    });
    fc.assert(property, SEEDED);
  });
});
