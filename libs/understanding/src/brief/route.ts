import type { Coordinates } from "@tripmate/contracts";
import { pathKm } from "@tripmate/travel/geo";

interface Located {
  place: Coordinates;
}

/** The order given is kept unless it is this much longer than the best, in both senses. */
const ZIGZAG_RATIO = 1.4;
const ZIGZAG_KM = 300;

function lengthKm(stops: readonly Located[], start: Coordinates | null): number {
  const points = stops.map(({ place }) => place);
  return pathKm(start ? [start, ...points] : points);
}

/** Every order that one reversed stretch or one moved stop gives. */
function neighbours<Stop>(stops: readonly Stop[]): Stop[][] {
  return stops.flatMap((stop, from) =>
    stops.flatMap((_, to) => {
      const moved = stops.toSpliced(from, 1).toSpliced(to, 0, stop);
      const stretch = stops.slice(from, to + 1).reverse();
      return to > from ? [moved, stops.toSpliced(from, stretch.length, ...stretch)] : [moved];
    }),
  );
}

/** A short way through the stops: the given order, improved until no small change helps. */
export function shortestRoute<Stop extends Located>(
  stops: readonly Stop[],
  start: Coordinates | null,
): Stop[] {
  const current = lengthKm(stops, start);
  const better = neighbours(stops).find((order) => lengthKm(order, start) < current - 1);
  return better ? shortestRoute(better, start) : [...stops];
}

/** The stops as given, or a shorter order with the distance that it saves. */
export function straighten<Stop extends Located>(
  stops: readonly Stop[],
): { stops: Stop[]; savedKm: number } {
  const best = shortestRoute(stops, null);
  const [given, shortest] = [lengthKm(stops, null), lengthKm(best, null)];
  const zigzags = given > shortest * ZIGZAG_RATIO && given - shortest > ZIGZAG_KM;
  if (!zigzags) return { stops: [...stops], savedKm: 0 };
  const startsLate = stops[0] !== undefined && best.indexOf(stops[0]) >= best.length / 2;
  return { stops: startsLate ? best.reverse() : best, savedKm: Math.round(given - shortest) };
}
