import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { z } from "zod";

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

export type ReceivedSpan = z.infer<typeof WireSpan> & { service: unknown };

export interface Collector {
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
  const arrivals = new EventEmitter().setMaxListeners(0);

  const server = createServer((request, response) => {
    text(request)
      .then((body) => {
        if (request.url !== "/v1/traces") throw new Error("Only traces are taken");
        bodies.push(body);
        spans.push(...spansIn(body));
        response.writeHead(200, { "content-type": "application/json" }).end("{}");
        arrivals.emit("spans");
      })
      .catch(() => response.writeHead(400).end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${port}`, OTEL_BSP_SCHEDULE_DELAY: "50" },
    spans,
    bodies,
    async waitFor(matches) {
      for (;;) {
        const found = spans.find(matches);
        if (found) return found;
        await once(arrivals, "spans");
      }
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
