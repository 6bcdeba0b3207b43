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

/** Boxes are given by their centres. */
const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

const inFrame = ({ x, y, width, height }: Box) =>
  Math.min(x, FRAME.width - x) >= width / 2 && Math.min(y, FRAME.height - y) >= height / 2;

/** The centre of each label that has room. The list under the map names every stop anyway. */
export function placeLabels(pins: Pin[]): Pin[] {
  const size = 2 * PIN_RADIUS;
  const taken = pins.map(({ x, y }): Box => ({ x, y, width: size, height: size }));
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
