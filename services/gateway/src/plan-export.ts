import type { Plan } from "@tripmate/contracts";
import { HttpProblem } from "@tripmate/http";
import type { TripRun } from "@tripmate/workflow";
import type { Response } from "express";

interface Export {
  plan: Plan;
  run: TripRun;
  format: "md" | "html" | "ics";
  startDate: string | undefined;
}

/** Each renderer is loaded when it is first asked for. */
export async function exportPlan(response: Response, { plan, run, format, startDate }: Export) {
  if (format === "md") {
    const { renderMarkdown } = await import("@tripmate/travel/render/markdown");
    response.type("text/markdown").send(renderMarkdown(plan));
  } else if (format === "html") {
    const { renderHtml } = await import("@tripmate/travel/render/html");
    response.setHeader("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'");
    response.type("text/html").send(renderHtml(plan));
  } else {
    const { renderCalendar } = await import("@tripmate/travel/render/calendar");
    const stamp = new Date(run.updatedAt);
    const calendar = renderCalendar(plan, { id: run.id, stamp, ...(startDate && { startDate }) });
    if (calendar === null) {
      const detail =
        "The plan has no dated days. If it has days, say when they begin with start_date.";
      throw new HttpProblem(409, "plan_has_no_dates", detail);
    }
    response.attachment(`${run.id}.ics`).type("text/calendar").send(calendar);
  }
}
