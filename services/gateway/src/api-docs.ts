import { fileURLToPath } from "node:url";
import express, { type Router } from "express";
import { describeApi } from "./openapi.ts";

const PAGES = fileURLToPath(new URL("../assets/api-docs", import.meta.url));
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

/** `/openapi.json`, and Swagger UI over it at `/docs`. Neither needs a key or another host. */
export function apiDocs(): Router {
  let document: unknown;
  return express
    .Router()
    .get("/openapi.json", (_request, response) => void response.json((document ??= describeApi())))
    .use(
      "/docs",
      express.static(PAGES, {
        setHeaders: (response) => void response.setHeader("content-security-policy", POLICY),
      }),
    );
}
