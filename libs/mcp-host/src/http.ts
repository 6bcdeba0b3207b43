import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { isIPv6, type AddressInfo } from "node:net";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import type { Logger } from "@tripmate/platform";
import express, { type RequestHandler, type Response } from "express";
import { Cancellations } from "./cancellation.ts";

const DRAIN_MS = 10_000;
const IDLE_SWEEP_MS = 50;
const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/;

function refuse(response: Response, status: number, message: string): void {
  response.status(status).json({ jsonrpc: "2.0", error: { code: -32000, message }, id: null });
}

const isLoopbackUrl = (url: string): boolean =>
  URL.canParse(url) && LOOPBACK.test(new URL(url).hostname);

/** Against DNS rebinding: a web page that reaches loopback still names its own site. */
const onlyLocalCallers: RequestHandler = (request, response, next) => {
  const { host = "", origin } = request.headers;
  if (isLoopbackUrl(`http://${host}`) && (origin === undefined || isLoopbackUrl(origin))) next();
  else refuse(response, 403, "This server answers only to a loopback Host and Origin.");
};

/** Keeps no session, so that any replica can answer any request. */
export async function serveHttp(
  newServer: () => McpServer,
  { host, port, maxRequestBytes }: { host: string; port: number; maxRequestBytes: number },
  log: Logger,
): Promise<void> {
  const cancellations = new Cancellations();
  const app = express().disable("x-powered-by");
  if (LOOPBACK.test(host)) app.use(onlyLocalCallers);
  app.get(["/healthz", "/readyz"], (_request, response) => {
    response.json({ status: "ok" });
  });
  app.post("/mcp", async (request, response) => {
    const server = newServer();
    const transport = new StreamableHTTPServerTransport({
      enableJsonResponse: true,
      maxRequestBodySize: maxRequestBytes,
    });
    // Closing aborts the handler's signal when the caller hangs up.
    response.once("close", () => void server.close());
    await server.connect(transport);
    cancellations.watch(transport, request, response);
    await transport.handleRequest(request, response);
  });
  app.all("/mcp", (_request, response) => {
    refuse(response.set("Allow", "POST"), 405, "This server is stateless: use POST.");
  });

  const listener = createServer(app).listen(port, host);
  await once(listener, "listening");
  for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, () => drain(listener));
  const hostInUrl = isIPv6(host) ? `[${host}]` : host;
  const url = `http://${hostInUrl}:${(listener.address() as AddressInfo).port}/mcp`;
  // Whoever started this process reads the URL from this line, so no log level hides it.
  log.child({}, { level: "info" }).info({ url }, "ready");
}

function drain(listener: Server): void {
  listener.close(() => process.exit(0));
  setInterval(() => listener.closeIdleConnections(), IDLE_SWEEP_MS);
  setTimeout(() => listener.closeAllConnections(), DRAIN_MS);
}
