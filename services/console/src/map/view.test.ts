import fc from "fast-check";
import { expect, test } from "vitest";
import { PIN_RADIUS, placeLabels, spreadOut } from "./labels.ts";
import { fit, FRAME, scaleBar, STREET_ZOOM, tilesIn, toPixels, unwrap } from "./view.ts";

const at = (latitude, longitude) => ({ latitude, longitude });
const degrees = (most) => fc.double({ min: -most, max: most, noNaN: true });
const routes = fc.array(fc.record({ latitude: degrees(90), longitude: degrees(180) }), {
  minLength: 1,
  maxLength: 13,
});

function draw(places) {
  const points = unwrap(places);
  const view = fit(points);
  return { view, pins: points.map((point) => toPixels(point, view)) };
}

test("every place of any route is in the frame, over tiles that exist", () => {
  const property = fc.property(routes, (places) => {
    const { view, pins } = draw(places);
    for (const { x, y } of pins) {
      expect(Math.min(x, y, FRAME.width - x, FRAME.height - y)).toBeGreaterThan(20);
    }
    const tiles = tilesIn(view);
    expect(tiles.length).toBeGreaterThan(0);
    for (const { name } of tiles) expect(name).toMatch(/^(110m(-[01]){2}|50m(-(\d|1[0-5])){2})\./);
  });
  fc.assert(property, { seed: 6 });
});

test("a route over the date line goes the short way, with land from both sides", () => {
  const { view, pins } = draw([at(-18.1, 178.4), at(-13.8, -171.8)]);
  const [suva, apia] = pins;
  expect(apia.x).toBeGreaterThan(suva.x);
  expect(tilesIn(view).map(({ name }) => name)).toEqual(["50m-15-8.json", "50m-0-8.json"]);
});

test("one city is in the middle of a close view", () => {
  const { view, pins } = draw([at(38.7, -9.1)]);
  expect(pins[0].x).toBeCloseTo(FRAME.width / 2);
  expect(scaleBar(view).km).toBe(200);
});

test("the scale bar measures London to Paris as about 344 km", () => {
  const { view, pins } = draw([at(51.507, -0.128), at(48.857, 2.352)]);
  const { km, pixels } = scaleBar(view);
  const apart = Math.hypot(pins[0].x - pins[1].x, pins[0].y - pins[1].y);
  expect((apart / pixels) * km).toBeCloseTo(344, -1);
});

test("neighbours' labels go to different sides, and one with no room is left out", () => {
  const labels = placeLabels([
    { name: "Kyoto", x: 100, y: 100 },
    { name: "Osaka", x: 96, y: 112 },
    { name: "x".repeat(60), x: 250, y: 100 },
  ]);
  expect(labels.map(({ name }) => name)).toEqual(["Kyoto", "Osaka"]);
  expect(labels[0].y).toBeLessThan(100);
  expect(labels[1].y).toBeGreaterThan(112);
});

test("a town's map is to scale, and pins at one spot do not hide each other", () => {
  // A hundredth of a degree of latitude is 1.11 km.
  const points = unwrap([at(41.89, 12.49), ...Array(6).fill(at(41.9, 12.49))]);
  const view = fit(points, STREET_ZOOM);
  const pins = spreadOut(points.map((point) => toPixels(point, view)));
  const { km, pixels } = scaleBar(view);
  expect(((pins[0].y - pins[1].y) / pixels) * km).toBeCloseTo(1.11, 1);
  const gaps = pins.flatMap((a, at) =>
    pins.slice(0, at).map((b) => Math.hypot(a.x - b.x, a.y - b.y)),
  );
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(2 * PIN_RADIUS);
});
