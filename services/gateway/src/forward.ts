import { tryLater } from "@tripmate/http";
import { readSettings, setting, type Env } from "@tripmate/platform";
import type { RequestHandler } from "express";
import { createProxyServer } from "httpxy";
import { z } from "zod";

export const ForwardSettings = z.object({
  TRIPMATE_APPROVAL_PORT: setting.port.default(8081),
  TRIPMATE_APPROVAL_URL: setting.httpUrl.optional(),
});

const APPROVALS = /^\/v1\/approvals(\/|$)/;
/** An export says nothing until it has read every page, nor a preview until a worker has answered. */
const FOR_SLOW_REPLIES = { proxyTimeout: 120_000 };

/** Passes `/v1/approvals` on to the approval service, so that callers need only one address. */
export function forwardApprovals(env: Env): RequestHandler {
  const settings = readSettings(ForwardSettings, env);
  const target =
    settings.TRIPMATE_APPROVAL_URL ?? `http://127.0.0.1:${settings.TRIPMATE_APPROVAL_PORT}`;
  const proxy = createProxyServer({ target, changeOrigin: true, proxyTimeout: 10_000 });
  return async (request, response, next) => {
    if (!APPROVALS.test(request.path)) {
      next();
      return;
    }
    const isSlow = request.query["format"] === "csv" || request.path.endsWith("/preview");
    const options = isSlow ? FOR_SLOW_REPLIES : {};
    await proxy.web(request, response, options).catch(() => {
      throw tryLater(
        503,
        "approval_service_unavailable",
        "The approval service cannot be reached.",
      );
    });
  };
}
