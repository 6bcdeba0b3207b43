import fc from "fast-check";
import { expect, test } from "vitest";
import { UsageError } from "../exit.ts";
import { parseLimits } from "./queue-limits.ts";

test("a rate reads the same however it is spaced, cased or spelled", () => {
  const units = fc.constantFrom(["s", 1], ["Seconds", 1], ["m", 60], ["MIN", 60], ["hour", 3600]);
  const gaps = fc.constantFrom("", " ", "  ");
  const parts = [fc.integer({ min: 1, max: 1e6 }), fc.nat(24), units, gaps];
  const property = fc.property(...parts, fc.constantFrom("/", "per"), (...drawn) => {
    const [jobs, count, [unit, seconds], gap, per] = drawn;
    const rate = ["", jobs, per, count || "", unit, ""].join(gap);
    const rate_limit = { jobs, per_seconds: (count || 1) * seconds };
    expect(parseLimits({ rate })).toEqual({ rate_limit });
  });
  fc.assert(property, { seed: 7 });
});

test("none lifts one limit and leaves the other", () => {
  expect(parseLimits({ concurrency: " None" })).toEqual({ concurrency: null });
  expect(parseLimits({ concurrency: "4", rate: "off" })).toEqual({
    concurrency: 4,
    rate_limit: null,
  });
});

test.each([
  [{}, "--concurrency, --rate or both"],
  ...["0", "", "2.5", "many"].map((concurrency) => [{ concurrency }, "--concurrency:"]),
  ...["100", "0/min", "5/0s", "5/ms", "5/2 days", "5/10"].map((rate) => [{ rate }, "--rate:"]),
])("%j is refused, naming the flag", (options, message) => {
  expect(() => parseLimits(options)).toThrow(UsageError);
  expect(() => parseLimits(options)).toThrow(message);
});
