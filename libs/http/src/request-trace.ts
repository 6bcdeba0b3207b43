import {
  context,
  isSpanContextValid,
  propagation,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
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
  const parent = propagation.extract(ROOT_CONTEXT, request.headers);
  const options = { kind: SpanKind.SERVER, attributes };
  const span = trace.getTracer("tripmate").startSpan(`${method} ${route}`, options, parent);
  // Entering a context slows every later promise, so a request outside any trace enters none.
  const inSpan = <Result>(work: () => Result) =>
    isSpanContextValid(span.spanContext())
      ? context.with(trace.setSpan(parent, span), work)
      : work();

  const started = performance.now();
  response.once("close", () => {
    const status = response.statusCode;
    if (status >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
    span.setAttribute("http.response.status_code", status).end();
    const ms = Math.round(performance.now() - started);
    inSpan(() => log.debug({ method, path, status, ms }, "request"));
  });
  return inSpan(handle);
}
