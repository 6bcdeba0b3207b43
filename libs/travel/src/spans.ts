import type { OpenTimes, Span } from "@tripmate/contracts";

export const between = (from: number, until: number): Span[] =>
  from <= until ? [[from, until]] : [];

/** The times that lie in both lists. */
export function common(some: readonly Span[], others: readonly Span[]): Span[] {
  const shared: Span[] = [];
  for (const [from, until] of some) {
    for (const [start, end] of others) {
      if (from <= end && start <= until) shared.push([Math.max(from, start), Math.min(until, end)]);
    }
  }
  return shared;
}

/** When something that takes `minutes` can start, so as to lie wholly within one of the spans. */
export function startsWithin(spans: readonly Span[], minutes: number): Span[] {
  return spans
    .filter(([from, until]) => until - from >= minutes)
    .map(([from, until]) => [from, until - minutes]);
}

export function overlapOf([from, until]: Span, [start, end]: Span): number {
  return Math.max(0, Math.min(until, end) - Math.max(from, start));
}

/** Null if the hours are not known, and empty if the place is closed all day. */
export function openOn(open: OpenTimes | undefined, day: number): Span[] | null {
  return open?.find(({ days }) => days.includes(day))?.spans ?? null;
}
