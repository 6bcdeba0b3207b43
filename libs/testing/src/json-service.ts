import type { IncomingHttpHeaders } from "node:http";
import { serveOnLoopback } from "./loopback.ts";

export interface JsonReply {
  status?: number;
  headers?: Record<string, string>;
  /** A string is sent as it is, for replies that are not JSON. */
  body: unknown;
}

/** A loopback stand-in for a service that answers GET requests with JSON. */
export interface JsonService {
  url: string;
  /** Every request so far. */
  requests: URL[];
  /** While set, answers every request in place of the service. */
  fault: JsonReply | "hang" | undefined;
  close(): Promise<void>;
}

export async function startJsonService(
  answer: (request: URL, headers: IncomingHttpHeaders) => JsonReply | Promise<JsonReply>,
): Promise<JsonService> {
  const { origin, close } = await serveOnLoopback((request, response) => {
    const url = new URL(request.url ?? "/", origin);
    service.requests.push(url);
    if (service.fault === "hang") return;
    const reply = service.fault ?? answer(url, request.headers);
    void Promise.resolve(reply).then(({ status = 200, headers, body }) => {
      response.writeHead(status, { "content-type": "application/json", ...headers });
      response.end(typeof body === "string" ? body : JSON.stringify(body));
    });
  });

  const service: JsonService = { url: origin, requests: [], fault: undefined, close };
  return service;
}
