import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { Arrivals } from "./arrivals.ts";
import { serveOnLoopback } from "./loopback.ts";

const WebhookEvent = z.object({
  id: z.string(),
  type: z.string(),
  timestamp: z.string(),
  data: z.record(z.string(), z.unknown()),
});

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  /** As sent, for checking the signature. */
  body: string;
  event: z.infer<typeof WebhookEvent>;
}

/** "hang" never answers, and "drop" closes the connection. */
export type ReceiverReply = { status: number; headers?: Record<string, string> } | "hang" | "drop";

/** To hold a reply back, return a promise and settle it when the test is ready. */
type ReceiverHandler = (received: Received) => ReceiverReply | Promise<ReceiverReply>;

export interface Receiver {
  /** The origin. Any path under it takes webhooks. */
  url: string;
  /** Its entry for TRIPMATE_WEBHOOK_ALLOW. */
  host: string;
  received: Received[];
  /** Sets how a path answers, in place of 204, and gives its URL. */
  on(path: string, handler: ReceiverHandler): string;
  /** The first webhook, past or future, that matches. */
  waitFor(matches: (received: Received) => boolean): Promise<Received>;
  /** All that match, once there are at least `count`. */
  waitForMany(count: number, matches: (received: Received) => boolean): Promise<Received[]>;
  /** Rejects if a handler threw or a body was not an event. */
  close(): Promise<void>;
}

/** A loopback server that takes webhooks, as a customer's backend would. */
export async function startReceiver(): Promise<Receiver> {
  const received: Received[] = [];
  const handlers = new Map<string, ReceiverHandler>();
  const mistakes: unknown[] = [];
  const arrivals = new Arrivals();

  async function replyTo(request: IncomingMessage): Promise<ReceiverReply> {
    // A sender that is killed halfway is no mistake of the test's.
    const body = await text(request).catch(() => null);
    if (body === null) return "drop";
    const event = WebhookEvent.parse(JSON.parse(body));
    const one = { path: request.url ?? "/", headers: request.headers, body, event };
    received.push(one);
    arrivals.announce();
    return handlers.get(one.path)?.(one) ?? { status: 204 };
  }

  const server = await serveOnLoopback((request, response) => {
    replyTo(request).then(
      (reply) => {
        if (reply === "drop") response.destroy();
        else if (reply !== "hang") response.writeHead(reply.status, reply.headers).end();
      },
      (error: unknown) => {
        mistakes.push(error);
        response.writeHead(500).end();
      },
    );
  });

  return {
    url: server.origin,
    host: new URL(server.origin).host,
    received,
    on(path, handler) {
      handlers.set(path, handler);
      return server.origin + path;
    },
    waitFor: (matches) => arrivals.until(() => received.find(matches)),
    waitForMany: (count, matches) =>
      arrivals.until(() => {
        const found = received.filter(matches);
        return found.length >= count ? found : undefined;
      }),
    async close() {
      await server.close();
      if (mistakes.length > 0) throw new AggregateError(mistakes, mistakes.map(String).join("; "));
    },
  };
}
