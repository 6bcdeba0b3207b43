// What a read-only link opens, with no key: the traveller's plan and its calendar.
import { ROUTES, type Plan } from "@tripmate/contracts";
import { HttpProblem, notFound, parseOrRefuse, type Api } from "@tripmate/http";
import { isStoreOutage, type Host, type Logger } from "@tripmate/platform";
import {
  calendarSequenceOf,
  isRunId,
  isSharedWith,
  openTripEngine,
  secretIn,
  travellersHtml,
  type TripRun,
} from "@tripmate/workflow";
import express, { type ErrorRequestHandler, type Request, type Response } from "express";
import { z } from "zod";
import { sendPage } from "../plan-export.ts";
import { createReadLimiter } from "./read-limits.ts";

/** The secret goes in the query, which is never logged or traced. */
export const sharedPathOf = (runId: string) => `/shared/${runId}`;

const Link = z.object({ id: z.string().refine(isRunId), token: z.string() });
const CalendarQuery = ROUTES.getPlan.query.pick({ start_date: true });

const NOTICES = {
  400: ["The calendar needs a first day", "Go back to the plan, and choose the day it starts."],
  404: [
    "This link does not open a plan",
    "It may have been withdrawn, have expired or have been cut short. Ask whoever sent it for a new one.",
  ],
  429: ["This plan is being opened very often", "Try again in a minute."],
  503: ["This plan cannot be shown just now", "Try again in a few minutes."],
} as const;

function statusFor(error: unknown, log: Logger): keyof typeof NOTICES {
  if (error instanceof URIError) return 404;
  const status = error instanceof HttpProblem ? error.status : null;
  if (status === 400 || status === 404 || status === 429) return status;
  if (!isStoreOutage(error)) log.error({ err: error }, "could not show a shared plan");
  return 503;
}

function answerWithNotice(log: Logger): ErrorRequestHandler {
  // oxlint-disable-next-line no-unused-vars -- Express counts the parameters.
  return async (error: unknown, _request, response, _next) => {
    const { renderNotice } = await import("@tripmate/travel/render/html");
    const status = statusFor(error, log);
    const [title, advice] = NOTICES[status];
    if (error instanceof HttpProblem) response.set(error.headers);
    await sendPage(response.status(status), renderNotice(title, advice));
  };
}

interface Opened {
  run: TripRun;
  plan: Plan;
  secret: string;
  request: Request;
  response: Response;
}

async function sendCalendar({ run, plan, request, response }: Opened): Promise<void> {
  const { renderTravellersCalendar } = await import("@tripmate/travel/render/calendar");
  const calendar = renderTravellersCalendar(plan, {
    id: run.id,
    stamp: new Date(run.readyAt),
    sequence: calendarSequenceOf(run),
    exported: run.meta.exportedEvents,
    startDate: parseOrRefuse(CalendarQuery, request.query).start_date,
  });
  if (calendar === null) throw new HttpProblem(400, "plan_has_no_dates", "It has no dates.");
  response.attachment("trip.ics").type("text/calendar").send(calendar);
}

export function sharedPages(api: Api, host: Host) {
  const engine = host.shared(openTripEngine);
  const withinLimits = createReadLimiter();

  async function sendPlan({ run, plan, secret, response }: Opened): Promise<void> {
    const path = `${api.publicPath}${sharedPathOf(run.id)}/calendar.ics`;
    const calendar = { path, query: { token: secret } };
    await sendPage(response, await travellersHtml(host.store, run.tenant, plan, { calendar }));
  }

  const opening =
    (send: (opened: Opened) => Promise<void>) => async (request: Request, response: Response) => {
      const link = Link.safeParse({ ...request.query, ...request.params }).data;
      const secret = link && secretIn(link.token);
      if (!link || !secret) throw notFound("link");
      await withinLimits(`${link.id} ${secret}`, async () => {
        const snapshot = await engine.runs.read(link.id);
        if (!snapshot || !isSharedWith(snapshot.run, secret, Date.now())) throw notFound("link");
        const { plan } = snapshot.state();
        if (!plan) throw notFound("link");
        // No tenant has such a name, so slow readers of links take nothing from its callers.
        const readers = `links of ${snapshot.run.tenant}`;
        api.unreadReplies.checkRoom(readers);
        await send({ run: snapshot.run, plan, secret, request, response });
        api.unreadReplies.count(readers, response);
      });
    };

  const pages = express
    .Router()
    .use((_request, response, next) => {
      response.setHeader("x-robots-tag", "noindex, nofollow, noarchive");
      next();
    })
    .get("/:id", opening(sendPlan))
    .get("/:id/calendar.ics", opening(sendCalendar))
    .use(() => {
      throw notFound("link");
    })
    .use(answerWithNotice(host.log));
  return express.Router().use("/shared", pages);
}
