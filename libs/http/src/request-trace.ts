import { context, propagation, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import type { Logger } from "@tripmate/platform";
import type { Request, Response } from "express";

interface Exchange {
  route: string;
  request: Request;
  response: Response;
  log: Logger;
}

/** Runs a handler in a span of the caller's trace. The query is never recorded: it may hold a token. */
export function traced({ route, request, response, log }: Exchange, handle: () => Promise<void>) {
  const { method, path } = request;
  const attributes = { "http.request.method": method, "http.route": route };
  const parent = propagation.extract(context.active(), request.headers);
  const options = { kind: SpanKind.SERVER, attributes };
  return trace
    .getTracer("tripmate")
    .startActiveSpan(`${method} ${route}`, options, parent, (span) => {
      const started = performance.now();
      response.once("close", () => {
        const status = response.statusCode;
        if (status >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
        span.setAttribute("http.response.status_code", status).end();
        log.debug({ method, path, status, ms: Math.round(performance.now() - started) }, "request");
      });
      return handle();
    });
}
