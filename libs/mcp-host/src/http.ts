import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { isIPv6, type AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, isLegacyRequest, type McpServer } from "@modelcontextprotocol/server";
import { jsonIn } from "@tripmate/platform/json";
import type { Logger } from "@tripmate/platform/log";
import express, { type RequestHandler } from "express";
import { handshakeHandler } from "./handshake-revisions.ts";

const DRAIN_MS = 10_000;
const IDLE_SWEEP_MS = 50;
const PARSE_ERROR = -32700;
const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/;

const refusal = (message: string, code = -32000) => ({
  jsonrpc: "2.0",
  error: { code, message },
  id: null,
});

const isLoopbackUrl = (url: string): boolean =>
  URL.canParse(url) && LOOPBACK.test(new URL(url).hostname);

/** A page on any site can reach a private address, even by DNS rebinding, but must name its site. */
const noOtherOrigin: RequestHandler = ({ headers: { origin } }, response, next) => {
  if (origin === undefined || isLoopbackUrl(origin)) next();
  else response.status(403).json(refusal("This server answers no web page but one on loopback."));
};

const onlyLoopbackHost: RequestHandler = ({ headers: { host = "" } }, response, next) => {
  if (isLoopbackUrl(`http://${host}`)) next();
  else response.status(403).json(refusal("This server answers only to a loopback Host."));
};

/** Answers each request in the protocol revision that it is written in. */
function mcpHandler(newServer: () => McpServer, maxRequestBodySize: number): RequestHandler {
  const current = createMcpHandler(newServer, { legacy: "reject" });
  const older = handshakeHandler(newServer);

  async function fetch(request: Request): Promise<Response> {
    const parsedBody = jsonIn(await request.text());
    if (parsedBody === undefined) {
      return Response.json(refusal("The body is not JSON.", PARSE_ERROR), { status: 400 });
    }
    if (await isLegacyRequest(request, parsedBody)) return older(request, parsedBody);
    return current.fetch(request, { parsedBody });
  }
  return toNodeHandler({ fetch }, { maxRequestBodySize });
}

/** Keeps no session, so that any replica can answer any request. */
export async function serveHttp(
  newServer: () => McpServer,
  { host, port, maxRequestBytes }: { host: string; port: number; maxRequestBytes: number },
  log: Logger,
): Promise<void> {
  const app = express().disable("x-powered-by").use(noOtherOrigin);
  if (LOOPBACK.test(host)) app.use(onlyLoopbackHost);
  app.get(["/healthz", "/readyz"], (_request, response) => {
    response.json({ status: "ok" });
  });
  app.post("/mcp", mcpHandler(newServer, maxRequestBytes));
  app.all("/mcp", (_request, response) => {
    response.set("Allow", "POST").status(405).json(refusal("This server is stateless: use POST."));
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
