// Puts a day's items in an order, and gives each its time. Minutes are of that day.
import type { Coordinates, Span } from "@tripmate/contracts";
import { transferMinutes, UNKNOWN_TRANSFER_MINUTES } from "@tripmate/travel/transfers";

export interface Item {
  /** When it can start, earliest first. */
  starts: readonly Span[];
  minutes: number;
  /** When it is best started, and how much each minute off that counts beside one spent on the way. */
  best: number;
  weight: number;
  at?: Coordinates | undefined;
  /** A meal with no position is had close by, and the first or last is had on the way. */
  isMeal?: boolean;
}

export interface Setting {
  /** From arriving or waking, to leaving or bed. */
  window: Span;
  base: Coordinates;
}

export interface Placed<Own> {
  item: Own;
  start: number;
  /** The minutes allowed for getting there. */
  transfer: number;
}

const CLOSE_BY_MINUTES = 10;
/** A wait counts by its square, so that spare time is spread over the day. */
const WAIT_SCALE = 700;

/** The minutes before each item, and last those back to base. */
function transfersOf(order: readonly Item[], base: Coordinates): number[] {
  let here: Coordinates | undefined = base;
  const transfers = order.map(({ at, isMeal }, index) => {
    const from = here;
    here = at ?? (isMeal ? here : undefined);
    if (isMeal && !at) return CLOSE_BY_MINUTES;
    const minutes = from && at ? transferMinutes(from, at) : UNKNOWN_TRANSFER_MINUTES;
    return isMeal && index === 0 ? Math.min(minutes, UNKNOWN_TRANSFER_MINUTES) : minutes;
  });
  const { at, isMeal } = order.at(-1) ?? {};
  return [...transfers, at && !isMeal ? transferMinutes(at, base) : UNKNOWN_TRANSFER_MINUTES];
}

/** The latest that each item can start with the rest still possible. Null if the order cannot be kept. */
function latestStarts(
  order: readonly Item[],
  transfers: number[],
  [from, until]: Span,
): number[] | null {
  const latest: number[] = [];
  let deadline = until;
  for (const [at, { starts, minutes }] of [...order.entries()].reverse()) {
    const limit = deadline - (transfers[at + 1] ?? 0) - minutes;
    const span = starts.findLast(([first]) => first <= limit);
    if (!span) return null;
    deadline = Math.min(span[1], limit);
    latest[at] = deadline;
  }
  return deadline - (transfers[0] ?? 0) >= from ? latest : null;
}

function nearestStart({ starts, best }: Item, earliest: number, latest: number): number {
  let nearest = latest;
  for (const [first, last] of starts) {
    const [from, until] = [Math.max(first, earliest), Math.min(last, latest)];
    const start = Math.min(until, Math.max(from, best));
    if (from <= until && Math.abs(start - best) < Math.abs(nearest - best)) nearest = start;
  }
  return nearest;
}

/** Times an order, and says how tiresome the day then is. */
function place<Own extends Item>(order: readonly Own[], { window, base }: Setting) {
  const transfers = transfersOf(order, base);
  const latest = latestStarts(order, transfers, window);
  if (!latest) return null;
  let [free, cost] = [window[0], transfers.at(-1) ?? 0];
  const placed = order.map((item, at): Placed<Own> => {
    const transfer = transfers[at] ?? 0;
    const start = nearestStart(item, free + transfer, latest[at] ?? 0);
    const wait = at === 0 ? 0 : start - transfer - free;
    cost += transfer + item.weight * Math.abs(start - item.best) + wait ** 2 / WAIT_SCALE;
    free = start + item.minutes;
    return { item, start, transfer };
  });
  return { placed, cost };
}

/** The day with one more item, wherever that does the least harm. Null if it fits nowhere. */
export function withItem<Own extends Item>(
  day: readonly Placed<Own>[],
  item: Own,
  setting: Setting,
) {
  const order = day.map((placed) => placed.item);
  let best: ReturnType<typeof place<Own>> = null;
  for (let at = 0; at <= order.length; at++) {
    const tried = place(order.toSpliced(at, 0, item), setting);
    if (tried && tried.cost < (best?.cost ?? Infinity)) best = tried;
  }
  return best?.placed ?? null;
}

/** Gives each item in turn the chance of a better place, now that all are in. */
export function tidied<Own extends Item>(
  day: readonly Placed<Own>[],
  setting: Setting,
): readonly Placed<Own>[] {
  return day.reduce((current, { item }) => {
    const others = current.filter((placed) => placed.item !== item);
    return withItem(others, item, setting) ?? current;
  }, day);
}
