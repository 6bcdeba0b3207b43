import { briefFor, KYOTO } from "@tripmate/travel/plan.fixture";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hoursReader } from "./opening-hours.ts";

/** The trip's first three days are Friday 24 to Sunday 26 December. */
async function openOf(opening_hours, { country = "DE", start_date = "2027-12-24" } = {}) {
  const brief = briefFor(null, [{ ...KYOTO, country }], { start_date });
  const read = await hoursReader([{ opening_hours }], brief.stops[0], brief, "2027-01-04");
  return read({ opening_hours }).open?.map(
    ({ days, spans }) => `${days.join()}: ${spans.join(" ")}`,
  );
}

test.each([
  ["Mo-Sa 12:00-14:30,19:00-22:00", ["1,2: 720,870 1140,1320", "3: "]],
  ["Fr 18:00-02:00", ["1: 1080,1440", "2: 0,120", "3: "]],
  ["24/7", ["1,2,3: 0,1440"]],
  ["Apr-Oct 09:00-19:00; Nov-Mar 10:00-16:00", ["1,2,3: 600,960"]],
  ["09:00-17:00; PH off", ["1: 540,1020", "2,3: "]],
  ["ask at the bar", undefined],
])("%s", async (text, open) => {
  expect(await openOf(text)).toEqual(open);
});

test("where holidays are not known, the other rules still count", async () => {
  expect(await openOf("09:00-17:00; PH off", { country: "AQ" })).toEqual(["1,2,3: 540,1020"]);
});

test("a trip with no dates goes by the hours of most days", async () => {
  expect(await openOf("Tu-Sa 10:00-18:00; Su 10:00-13:00", { start_date: null })).toEqual([
    "1,2,3: 600,1080",
  ]);
});

test("no text makes it throw", async () => {
  const words = fc.constantFrom(
    "Mo",
    "PH",
    "off",
    "-",
    ",",
    ";",
    "25:61",
    "09:00",
    "sunset",
    "+",
    '"',
    "Dec",
    "[1]",
    " ",
  );
  const holds = fc.asyncProperty(fc.array(words, { minLength: 1 }), async (parts) => {
    expect((await openOf(parts.join(""))) ?? []).toBeInstanceOf(Array);
  });
  await fc.assert(holds, { seed: 1, numRuns: 40 });
});
