import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";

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
  const server = createServer((request, response) => {
    const url = new URL(request.url ?? "/", service.url);
    service.requests.push(url);
    if (service.fault === "hang") return;
    const reply = service.fault ?? answer(url, request.headers);
    void Promise.resolve(reply).then(({ status = 200, headers, body }) => {
      response.writeHead(status, { "content-type": "application/json", ...headers });
      response.end(typeof body === "string" ? body : JSON.stringify(body));
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const service: JsonService = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    fault: undefined,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
  return service;
}
