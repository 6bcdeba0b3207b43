// What calendars were told of a run, so that importing a later export brings them up to date.
import { isDeepStrictEqual } from "node:util";
import { hasEnded, type Change } from "@tripmate/engine";
import type { CalendarSpan } from "@tripmate/travel/render/calendar-event";
import type { TripMeta, TripRun } from "./meta.ts";

/** Rises with each draft, and once more for the final plan. */
export const calendarSequenceOf = ({ status, meta }: TripRun) =>
  Math.max(0, meta.approvals.length - (status === "completed" ? 0 : 1));

/** Keeps the latest span of each UID. Null if none is new, or no later plan can follow. */
export function recordExport(run: TripRun, spans: CalendarSpan[]): Change<TripMeta> | null {
  const known = run.meta.exportedEvents ?? [];
  const latest = new Map([...known, ...spans].map((span) => [span.uid, span]));
  const exportedEvents = [...latest.values()];
  if (isDeepStrictEqual(exportedEvents, known) || hasEnded(run)) return null;
  const meta = { ...run.meta, exportedEvents };
  return { run: { ...run, meta }, events: [] };
}
