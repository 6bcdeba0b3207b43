import type { Request } from "express";
import { HttpProblem } from "./problem.ts";

/**
 * Whether a request may use the cookie that came with it. SameSite is not enough, since a page on
 * another port or subdomain is of the same site. No page can forge either header.
 */
export function isFromOwnPage(
  { method, headers }: Pick<Request, "method" | "headers">,
  publicUrl: string,
): boolean {
  const { origin, "sec-fetch-site": site } = headers;
  // A page that sends no referrer may have its origin withheld too.
  if (origin && origin !== "null") return origin === new URL(publicUrl).origin;
  if (site === "same-origin") return true;
  const isRead = method === "GET" || method === "HEAD";
  return isRead && (site === undefined || site === "none");
}

export function crossSiteRefusal(): HttpProblem {
  const detail = "A session works only from TripMate's own pages. A program needs an API key.";
  return new HttpProblem(403, "cross_site_request", detail);
}
