// What calendars were told of a run, so that importing a later export brings them up to date.
import { hasEnded, type Change } from "@tripmate/engine";
import type { CalendarSpan } from "@tripmate/travel/render/calendar";
import type { TripMeta, TripRun } from "./meta.ts";

/** Rises with each draft, and once more for the final plan. */
export const calendarSequenceOf = ({ status, meta }: TripRun) =>
  Math.max(0, meta.approvals.length - (status === "completed" ? 0 : 1));

/** Null if there is nothing new to keep, or no later plan can follow. */
export function recordExport(run: TripRun, spans: CalendarSpan[]): Change<TripMeta> | null {
  const known = run.meta.exportedEvents ?? [];
  const fresh = spans.filter(({ uid }) => !known.some((span) => span.uid === uid));
  if (fresh.length === 0 || hasEnded(run)) return null;
  const meta = { ...run.meta, exportedEvents: [...known, ...fresh] };
  return { run: { ...run, meta }, events: [] };
}
