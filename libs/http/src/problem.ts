import { STATUS_CODES, type ServerResponse } from "node:http";
import { faultsIn } from "@tripmate/contracts/refuse";
import type { z } from "zod";

/** An error that the caller is told about, as RFC 9457 problem details. */
export class HttpProblem extends Error {
  override readonly name = "HttpProblem";
  readonly status: number;
  readonly code: string;
  readonly extensions: Record<string, unknown>;
  readonly headers: Record<string, string>;

  constructor(
    status: number,
    code: string,
    detail: string,
    more: { extensions?: Record<string, unknown>; headers?: Record<string, string> } = {},
  ) {
    super(detail);
    this.status = status;
    this.code = code;
    this.extensions = more.extensions ?? {};
    this.headers = more.headers ?? {};
  }
}

export const notFound = (what: string) =>
  new HttpProblem(404, "not_found", `There is no such ${what}.`);

export const forbidden = (detail: string) => new HttpProblem(403, "forbidden", detail);

export function tryLater(status: 429 | 503, code: string, detail: string, seconds = 1) {
  const headers = { "retry-after": String(Math.max(1, Math.ceil(seconds))) };
  return new HttpProblem(status, code, detail, { headers });
}

const MAX_ERRORS = 10;

/** A JSON Pointer in its form for URI fragments (RFC 6901). */
function pointerTo(path: string[]): string {
  const escaped = path.map((part) => part.replaceAll("~", "~0").replaceAll("/", "~1"));
  // By way of bytes, since half of a surrogate pair cannot be encoded.
  return ["#", ...escaped.map((part) => encodeURIComponent(Buffer.from(part).toString()))].join(
    "/",
  );
}

/** Parses a part of the request, or refuses it with each bad field named. */
export function parseOrRefuse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw invalidFields(faultsIn(result.error).slice(0, MAX_ERRORS));
}

export function invalidFields(faults: { path: string[]; message: string }[]): HttpProblem {
  const errors = faults.map(({ path, message }) => ({ pointer: pointerTo(path), detail: message }));
  const detail = faults.map(({ path, message }) => `${path.join(".") || "body"}: ${message}`);
  return new HttpProblem(400, "invalid_request", detail.join("; "), { extensions: { errors } });
}

export function sendProblem(response: ServerResponse, problem: HttpProblem): void {
  const { status, code, message, extensions, headers } = problem;
  response.writeHead(status, { ...headers, "content-type": "application/problem+json" });
  response.end(
    JSON.stringify({ title: STATUS_CODES[status], status, code, detail: message, ...extensions }),
  );
}
