import { expect, test } from "vitest";
import { addDays, daysBetween, hoursAhead } from "./calendar.ts";

test("dates cross leap days and clock changes", () => {
  expect(addDays("2028-02-28", 2)).toBe("2028-03-01");
  expect(daysBetween("2027-03-27", "2027-03-29")).toBe(2);
  expect(hoursAhead("Europe/London", "Asia/Kathmandu", "2027-07-01")).toBe(4.75);
});
