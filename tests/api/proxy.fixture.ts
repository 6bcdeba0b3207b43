import { serveOnLoopback } from "@tripmate/testing/loopback";
import { createProxyServer } from "httpxy";
import { afterAll } from "vitest";
import { startFleet, type FleetOptions } from "../harness/index.ts";

/** A fleet that a proxy serves at /travel. The proxy takes that path off, and serves nothing else. */
export async function useProxiedFleet(options: FleetOptions = {}) {
  const forwarder = createProxyServer({});
  const proxy = await serveOnLoopback((request, response) => {
    const [, rest] = /^\/travel(?:\/|$)(.*)/.exec(request.url ?? "") ?? [];
    if (rest === undefined) return void response.writeHead(404).end();
    request.url = `/${rest}`;
    forwarder.web(request, response, { target: fleet.url }).catch(() => response.destroy());
  });
  const publicUrl = `${proxy.origin}/travel`;
  const fleet = await startFleet({ ...options, env: { TRIPMATE_PUBLIC_URL: publicUrl } });
  afterAll(() => Promise.all([proxy.close(), fleet.close()]));
  return { fleet, publicUrl };
}
