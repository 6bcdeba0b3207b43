import { text } from "node:stream/consumers";
import { z } from "zod";
import { Arrivals } from "./arrivals.ts";
import { serveOnLoopback } from "./loopback.ts";

/** OTLP wraps each value in an object whose one key names its type. */
const Attributes = z
  .array(z.object({ key: z.string(), value: z.record(z.string(), z.unknown()) }))
  .transform((pairs) =>
    Object.fromEntries(pairs.map(({ key, value }) => [key, Object.values(value)[0]])),
  );

const SpanIds = z.object({ traceId: z.hex().length(32), spanId: z.hex().length(16) });

const WireSpan = SpanIds.extend({
  parentSpanId: z.string().optional(),
  name: z.string(),
  startTimeUnixNano: z.coerce.bigint(),
  endTimeUnixNano: z.coerce.bigint(),
  attributes: Attributes,
  links: z.array(SpanIds),
  status: z.object({ code: z.int() }),
});

const ExportRequest = z.object({
  resourceSpans: z.array(
    z.object({
      resource: z.object({ attributes: Attributes }),
      scopeSpans: z.array(z.object({ spans: z.array(WireSpan) })),
    }),
  ),
});

type ReceivedSpan = z.infer<typeof WireSpan> & { service: unknown };

interface Collector {
  /** The settings that point a fleet here, and make it export promptly. */
  env: Record<string, string>;
  spans: ReceivedSpan[];
  /** Every request's body as it was sent. */
  bodies: string[];
  /** The first span, past or future, that matches. */
  waitFor(matches: (span: ReceivedSpan) => boolean): Promise<ReceivedSpan>;
  close(): Promise<void>;
}

function spansIn(body: string): ReceivedSpan[] {
  return ExportRequest.parse(JSON.parse(body)).resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans
      .flatMap(({ spans }) => spans)
      .map((span) => ({ ...span, service: resource.attributes["service.name"] })),
  );
}

/** A loopback server that takes traces as OTLP over HTTP, in JSON. */
export async function startCollector(): Promise<Collector> {
  const spans: ReceivedSpan[] = [];
  const bodies: string[] = [];
  const arrivals = new Arrivals();

  const { origin, close } = await serveOnLoopback((request, response) => {
    text(request)
      .then((body) => {
        if (request.url !== "/v1/traces") throw new Error("Only traces are taken");
        bodies.push(body);
        spans.push(...spansIn(body));
        response.writeHead(200, { "content-type": "application/json" }).end("{}");
        arrivals.announce();
      })
      .catch(() => response.writeHead(400).end());
  });

  return {
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: origin, OTEL_BSP_SCHEDULE_DELAY: "50" },
    spans,
    bodies,
    waitFor: (matches) => arrivals.until(() => spans.find(matches)),
    close,
  };
}
