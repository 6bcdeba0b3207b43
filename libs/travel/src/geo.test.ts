import fc from "fast-check";
import { expect, it } from "vitest";
import { distanceKm } from "./geo.ts";

const at = (latitude, longitude) => ({ latitude, longitude });
const degrees = (max) => fc.double({ min: -max, max, noNaN: true });
const point = fc.record({ latitude: degrees(90), longitude: degrees(180) });

it("measures London to New York", () => {
  expect(distanceKm(at(51.507, -0.128), at(40.713, -74.006))).toBeCloseTo(5570, -1);
});

it("takes the short way across the date line", () => {
  expect(distanceKm(at(0, 179.5), at(0, -179.5))).toBeCloseTo(111.2, 1);
});

it("is the same both ways and never more than half the globe", () => {
  const property = fc.property(point, point, (a, b) => {
    expect(distanceKm(a, b)).toBeCloseTo(distanceKm(b, a));
    expect(distanceKm(a, b)).toBeLessThan(20_016);
  });
  fc.assert(property, { seed: 1 });
});
