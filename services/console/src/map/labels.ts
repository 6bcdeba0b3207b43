import { FRAME, type Point } from "./view.ts";

export interface Pin extends Point {
  name: string;
}

interface Box extends Point {
  width: number;
  height: number;
}

export const PIN_RADIUS = 9;
const GAP = PIN_RADIUS + 3;
const LINE_HEIGHT = 14;
/** Generous for the label's font, since the text is not measured. */
const CHARACTER_WIDTH = 7;
const SCALE_BAR: Box = { x: 70, y: FRAME.height - 12, width: 140, height: 24 };

/** Boxes are given by their centres. */
const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

const inFrame = ({ x, y, width, height }: Box) =>
  Math.min(x, FRAME.width - x) >= width / 2 && Math.min(y, FRAME.height - y) >= height / 2;

/** Up to three rings around a point, nearest first. */
const NUDGES = [0, 1, 2, 3].flatMap((ring) =>
  Array.from({ length: Math.max(1, 8 * ring) }, (_, at) => {
    const angle = (2 * Math.PI * at) / Math.max(1, 8 * ring);
    return { x: ring * GAP * Math.cos(angle), y: ring * GAP * Math.sin(angle) };
  }),
);

/** Moves each pin that would cover an earlier one just clear of it, so that every number shows. */
export function spreadOut<Own extends Point>(pins: Own[]): Own[] {
  const placed: Own[] = [];
  const isClear = ({ x, y }: Point) =>
    placed.every((other) => Math.hypot(x - other.x, y - other.y) >= 2 * PIN_RADIUS);
  for (const pin of pins) {
    const spots = NUDGES.map(({ x, y }) => ({ ...pin, x: pin.x + x, y: pin.y + y }));
    placed.push(spots.find(isClear) ?? pin);
  }
  return placed;
}

/** The centre of each label that has room. A list by the map names every pin anyway. */
export function placeLabels(pins: Pin[]): Pin[] {
  const size = 2 * PIN_RADIUS;
  const taken = [SCALE_BAR, ...pins.map(({ x, y }): Box => ({ x, y, width: size, height: size }))];
  return pins.flatMap(({ name, x, y }) => {
    const width = name.length * CHARACTER_WIDTH;
    const spot = [
      { x, y: y + GAP + LINE_HEIGHT / 2 },
      { x, y: y - GAP - LINE_HEIGHT / 2 },
      { x: x + GAP + width / 2, y },
      { x: x - GAP - width / 2, y },
    ]
      .map((centre) => ({ ...centre, width, height: LINE_HEIGHT }))
      .find((box) => inFrame(box) && !taken.some((other) => overlap(box, other)));
    if (!spot) return [];
    taken.push(spot);
    return [{ name, x: spot.x, y: spot.y }];
  });
}
