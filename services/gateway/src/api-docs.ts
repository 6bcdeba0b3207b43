import { fileURLToPath } from "node:url";
import express, { type Router } from "express";
import { describeApi } from "./openapi.ts";

const PAGES = fileURLToPath(new URL("../assets/api-docs", import.meta.url));
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

/** `/openapi.json`, and Swagger UI over it at `/docs`. Neither needs a key or another host. */
export function apiDocs(publicPath: string): Router {
  let document: unknown;
  return (
    express
      .Router({ strict: true })
      .get(
        "/openapi.json",
        (_request, response) => void response.json((document ??= describeApi(publicPath))),
      )
      // Relative, so that it keeps whatever path a proxy has taken off.
      .get("/docs", (_request, response) => response.redirect(301, "docs/"))
      .use(
        "/docs",
        express.static(PAGES, {
          setHeaders: (response) => void response.setHeader("content-security-policy", POLICY),
        }),
      )
  );
}
