import { promisify } from "node:util";
import type { Route } from "@tripmate/contracts";
import express, { type Request, type RequestHandler, type Response } from "express";
import { parseOrRefuse } from "./problem.ts";

/** The content type is ignored, since `curl -d` labels every body as a form. */
const anyType = () => true;

/** Reads a route's body: checked JSON, an upload's bytes, or nothing. */
export function bodyReaderFor({ body, uploadBytes }: Route) {
  const parser: RequestHandler = uploadBytes
    ? express.raw({ limit: uploadBytes, type: anyType })
    : express.json({ limit: "256kb", strict: false, type: anyType });
  const read = promisify(parser);
  return async (request: Request, response: Response): Promise<unknown> => {
    if (!body && !uploadBytes) return undefined;
    await read(request, response);
    return body ? parseOrRefuse(body, request.body ?? {}) : (request.body ?? Buffer.alloc(0));
  };
}
