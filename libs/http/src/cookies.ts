import { readPublicPath, readPublicUrl, type Env } from "@tripmate/platform";
import { parseCookie } from "cookie";
import type { CookieOptions, Request, Response } from "express";

/** A cookie that only the fleet's own address gets, and that no script can read. */
export function defineCookie(env: Env, baseName: string) {
  const secure = new URL(readPublicUrl(env)).protocol === "https:";
  const path = readPublicPath(env) || "/";
  // No sibling domain can plant a `__Host-` cookie, but browsers allow one only at the root.
  const guard = path === "/" ? "__Host-" : "__Secure-";
  const name = secure ? guard + baseName : baseName;
  // Not strict, since the provider and links in mails lead here from other sites.
  const options: CookieOptions = { httpOnly: true, sameSite: "lax", secure, path };
  return {
    read: ({ headers }: Pick<Request, "headers">) => parseCookie(headers.cookie ?? "")[name],
    set(response: Response, value: string, lifetimeMs: number): void {
      response.cookie(name, value, { ...options, maxAge: lifetimeMs });
    },
    clear(response: Response): void {
      response.clearCookie(name, options);
    },
  };
}

export const sessionCookieFor = (env: Env) => defineCookie(env, "tripmate_session");
