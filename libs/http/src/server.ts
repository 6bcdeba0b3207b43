import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, readSettings, setting, SettingError, type Host } from "@tripmate/platform";
import express, { type RequestHandler } from "express";
import helmet from "helmet";
import { z } from "zod";
import type { Api } from "./api.ts";
import { answerErrors } from "./errors.ts";
import { localUrl } from "./local-url.ts";
import { notFound } from "./problem.ts";

export interface Listener {
  api: Api;
  port: { variable: string; fallback: number };
  /** Tried before the API's routes. */
  before?: RequestHandler[];
}

const HostSettings = z.object({ TRIPMATE_HOST: z.string().default("127.0.0.1") });

/** Longer than any wait. A reply that its caller never reads is let go after this. */
const LONGEST_SILENCE_MS = 180_000;

const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: { defaultSrc: ["'none'"], frameAncestors: ["'none'"] },
  },
  // Whatever terminates TLS in front of the fleet decides that.
  strictTransportSecurity: false,
});

function createApp(host: Host, { api, before = [] }: Listener) {
  const app = express().disable("etag").disable("x-powered-by");
  app.use(securityHeaders, (_request, response, next) => {
    response.setHeader("cache-control", "no-store");
    next();
  });
  const routes = express.Router();
  routes.get("/healthz", (_request, response) => void response.json({ status: "ok" }));
  routes.get("/readyz", async (_request, response) => {
    await host.store.redis.ping();
    response.json({ status: "ok" });
  });
  app.use(routes.use(...before, api.router));
  // Some proxies take the public path off, and some pass it on. Express reads signs as patterns.
  if (api.publicPath) app.use(api.publicPath.replaceAll(/[^\w/]/g, "\\$&"), routes);
  app.use(() => {
    throw notFound("route");
  });
  return app.use(answerErrors(host.log));
}

/** Serves an API until the process drains. Gives its base URL. */
export async function listen(host: Host, listener: Listener): Promise<{ url: string }> {
  const { variable, fallback } = listener.port;
  const PortSettings = z.object({ [variable]: setting.port.default(fallback) });
  const port = readSettings(PortSettings, host.env)[variable];
  const address = readSettings(HostSettings, host.env).TRIPMATE_HOST;

  const app = createApp(host, listener);
  // Idle connections outlive a load balancer's usual 60 s, so that it closes them first.
  const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => {
    // The port opens early, since it may be the setting that is bad.
    void host.started.then(() => void app(request, response));
  });
  server.setTimeout(LONGEST_SILENCE_MS);
  server.listen({ port, host: address, backlog: 4096 });
  await once(server, "listening").catch((error: unknown) => {
    const culprit = /EADDRINUSE|EACCES/.test(messageOf(error)) ? variable : "TRIPMATE_HOST";
    throw new SettingError(culprit, messageOf(error));
  });

  host.onDrain(async (deadline) => {
    const closed = once(server.close(), "close");
    deadline.addEventListener("abort", () => server.closeAllConnections());
    // A kept-alive connection closes only when found idle, so keep looking.
    const closeIdle = setInterval(() => {
      listener.api.release();
      server.closeIdleConnections();
    }, 50);
    await closed.finally(() => clearInterval(closeIdle));
  });

  const bound = server.address() as AddressInfo;
  return { url: localUrl(bound.address, bound.port) };
}
