import { EventEmitter, once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { z } from "zod";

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
export type ReceiverHandler = (received: Received) => ReceiverReply | Promise<ReceiverReply>;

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
  const arrivals = new EventEmitter().setMaxListeners(0);

  async function replyTo(request: IncomingMessage): Promise<ReceiverReply> {
    // A sender that is killed halfway is no mistake of the test's.
    const body = await text(request).catch(() => null);
    if (body === null) return "drop";
    const event = WebhookEvent.parse(JSON.parse(body));
    const one = { path: request.url ?? "/", headers: request.headers, body, event };
    received.push(one);
    arrivals.emit("webhook");
    return handlers.get(one.path)?.(one) ?? { status: 204 };
  }

  const server = createServer((request, response) => {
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
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  async function until<Found>(look: () => Found | undefined): Promise<Found> {
    for (;;) {
      const found = look();
      if (found) return found;
      await once(arrivals, "webhook");
    }
  }

  return {
    url: `http://${host}`,
    host,
    received,
    on(path, handler) {
      handlers.set(path, handler);
      return `http://${host}${path}`;
    },
    waitFor: (matches) => until(() => received.find(matches)),
    waitForMany: (count, matches) =>
      until(() => {
        const found = received.filter(matches);
        return found.length >= count ? found : undefined;
      }),
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
      if (mistakes.length > 0) throw new AggregateError(mistakes, mistakes.map(String).join("; "));
    },
  };
}
