// Which part of the world a map shows. World units run from 0 to 1 over the Mercator square.
import type { Coordinates } from "@tripmate/contracts";
import { LEVELS, TILE_UNITS, tileName } from "./tiles.ts";

export interface Point {
  x: number;
  y: number;
}

export interface View {
  left: number;
  top: number;
  /** Pixels for each world unit. */
  zoom: number;
}

export const FRAME = { width: 360, height: 250 } as const;
const MARGIN = { x: 56, y: 44 } as const;
/** A map is at least 6 degrees wide, which is as close as the outlines bear. */
const CLOSEST_ZOOM = FRAME.width / (6 / 360);
/** A lone place gets a wider view, since only its surroundings say where it is. */
const LONE_ZOOM = FRAME.width / (16 / 360);
/** Beyond 30 degrees, fine outlines cost many bytes and add nothing that can be seen. */
const FINE_ZOOM = FRAME.width / (30 / 360);
/** A day's map is at least about a kilometre wide, since positions are no more exact. */
export const STREET_ZOOM = FRAME.width / (0.015 / 360);
const LAST_LATITUDE = 85;
const EQUATOR_KM = 40_075;

/** `x` may leave 0 to 1: the world repeats, and this is the copy nearest to `nearX`. */
function toWorld({ latitude, longitude }: Coordinates, nearX: number): Point {
  const radians = (Math.max(-LAST_LATITUDE, Math.min(LAST_LATITUDE, latitude)) * Math.PI) / 180;
  const x = longitude / 360 + 0.5;
  return { x: x + Math.round(nearX - x), y: 0.5 - Math.asinh(Math.tan(radians)) / (2 * Math.PI) };
}

/** Each place the short way round from the one before, so that a route may cross the date line. */
export function unwrap(places: Coordinates[]): Point[] {
  const points: Point[] = [];
  for (const place of places) points.push(toWorld(place, points.at(-1)?.x ?? 0.5));
  return points;
}

function extent(values: number[]) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return { middle: (least + most) / 2, length: most - least };
}

/** The closest view that has every point, with room for labels. */
export function fit(points: Point[], closest = points.length > 1 ? CLOSEST_ZOOM : LONE_ZOOM): View {
  const across = extent(points.map(({ x }) => x));
  const down = extent(points.map(({ y }) => y));
  const zoom = Math.min(
    closest,
    (FRAME.width - 2 * MARGIN.x) / across.length,
    (FRAME.height - 2 * MARGIN.y) / down.length,
  );
  return {
    left: across.middle - FRAME.width / 2 / zoom,
    top: down.middle - FRAME.height / 2 / zoom,
    zoom,
  };
}

export function toPixels({ x, y }: Point, { left, top, zoom }: View): Point {
  return { x: (x - left) * zoom, y: (y - top) * zoom };
}

function indexesOver(start: number, length: number, across: number): number[] {
  const first = Math.floor(start * across);
  const last = Math.floor((start + length) * across);
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

/** The tiles that cover a view, each with the SVG transform that puts it in place. */
export function tilesIn(view: View): { name: string; transform: string }[] {
  const level = view.zoom >= FINE_ZOOM ? LEVELS.fine : LEVELS.coarse;
  const { across } = level;
  const columns = indexesOver(view.left, FRAME.width / view.zoom, across);
  const rows = indexesOver(view.top, FRAME.height / view.zoom, across).filter(
    (row) => row >= 0 && row < across,
  );
  return columns.flatMap((column) =>
    rows.map((row) => {
      const { x, y } = toPixels({ x: column / across, y: row / across }, view);
      return {
        name: tileName(level, ((column % across) + across) % across, row),
        transform: `translate(${x} ${y}) scale(${view.zoom / across / TILE_UNITS})`,
      };
    }),
  );
}

/** A round distance and its length in pixels, true at the middle of the view. */
export function scaleBar({ top, zoom }: View): { km: number; pixels: number } {
  const middle = top + FRAME.height / 2 / zoom;
  const kmPerPixel = EQUATOR_KM / Math.cosh((0.5 - middle) * 2 * Math.PI) / zoom;
  const most = kmPerPixel * 70;
  const power = 10 ** Math.floor(Math.log10(most));
  const km = power * ([5, 2].find((step) => step * power <= most) ?? 1);
  return { km, pixels: km / kmPerPixel };
}
