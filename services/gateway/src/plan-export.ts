import type { Plan } from "@tripmate/contracts";
import { HttpProblem } from "@tripmate/http";
import { isStoreOutage } from "@tripmate/platform";
import {
  calendarSequenceOf,
  recordExport,
  travellersHtml,
  type TripEngine,
  type TripSnapshot,
} from "@tripmate/workflow";
import type { Response } from "express";

interface Export {
  engine: TripEngine;
  snapshot: TripSnapshot;
  plan: Plan;
  format: "md" | "html" | "ics";
  startDate: string | undefined;
}

async function exportCalendar({ engine, snapshot, plan, startDate }: Export): Promise<string> {
  const { calendarSpansOf, renderCalendar } = await import("@tripmate/travel/render/calendar");
  const { run } = snapshot;
  const calendar = renderCalendar(plan, {
    id: run.id,
    stamp: new Date(run.updatedAt),
    sequence: calendarSequenceOf(run),
    exported: run.meta.exportedEvents,
    startDate,
  });
  if (calendar === null) {
    const detail =
      "The plan has no dated days. If it has days, say when they begin with start_date.";
    throw new HttpProblem(409, "plan_has_no_dates", detail);
  }
  const spans = calendarSpansOf(plan, startDate);
  await engine
    .update(snapshot, (latest) => recordExport(latest.run, spans))
    .catch((error: unknown) => {
      // A full Redis still serves reads.
      if (!isStoreOutage(error)) throw error;
    });
  return calendar;
}

export async function sendPage(response: Response, html: string): Promise<void> {
  const { PAGE_POLICY } = await import("@tripmate/travel/render/html");
  response.setHeader("content-security-policy", `${PAGE_POLICY}; frame-ancestors 'none'`);
  response.type("text/html").send(html);
}

/** Each renderer is loaded when it is first asked for. */
export async function exportPlan(response: Response, wanted: Export) {
  const { engine, plan, format, snapshot } = wanted;
  if (format === "md") {
    const { renderMarkdown } = await import("@tripmate/travel/render/markdown");
    response.type("text/markdown").send(renderMarkdown(plan));
  } else if (format === "html") {
    const { tenant, status } = snapshot.run;
    const isDraft = status !== "completed";
    await sendPage(response, await travellersHtml(engine.store, tenant, plan, { isDraft }));
  } else {
    const calendar = await exportCalendar(wanted);
    response.attachment(`${snapshot.run.id}.ics`).type("text/calendar").send(calendar);
  }
}
