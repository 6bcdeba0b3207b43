import { Problem } from "@tripmate/contracts/api/route";
import { TripMateError } from "./errors.ts";

export interface Connection {
  /** The gateway's base URL. */
  url: string;
  apiKey?: string | undefined;
  /** A signed link's token, in place of a key. */
  token?: string | undefined;
  /** How often a request that is safe to repeat is tried again after a 429, a 5xx or no reply. */
  retries?: number | undefined;
}

interface HttpRequest {
  method: string;
  path: string;
  query?: object | undefined;
  headers?: Record<string, string> | undefined;
  /** Sent as JSON, unless it is a file. */
  body?: unknown;
  signal?: AbortSignal | undefined;
  repeatable: boolean;
}

const RETRIED = new Set([429, 502, 503, 504]);
const LONGEST_PAUSE_MS = 10_000;

export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal?.addEventListener("abort", done);
  });
}

async function errorOf(response: Response): Promise<TripMateError> {
  const { status, statusText } = response;
  const { data } = Problem.safeParse(await response.json().catch(() => null));
  const detail = `The server answered ${status} ${statusText}.`;
  return new TripMateError(data ?? { status, title: statusText, code: "http_error", detail });
}

function urlOf({ url, token }: Connection, { path, query }: HttpRequest): string {
  const fields: Record<string, string | number | string[] | undefined> = { ...query, token };
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    for (const each of [value ?? []].flat()) search.append(name, String(each));
  }
  const base = url.replace(/\/+$/, "");
  return search.size > 0 ? `${base}${path}?${search.toString()}` : `${base}${path}`;
}

function sendOnce(connection: Connection, request: HttpRequest): Promise<Response> {
  const { apiKey } = connection;
  const file = request.body instanceof Blob ? request.body : null;
  const isJson = request.body !== undefined && !file;
  return fetch(urlOf(connection, request), {
    method: request.method.toUpperCase(),
    headers: {
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
      ...(isJson && { "content-type": "application/json" }),
      ...request.headers,
    },
    body: isJson ? JSON.stringify(request.body) : file,
    signal: request.signal ?? null,
  });
}

/** Gives a successful response, or throws `TripMateError` or the network's error. */
export async function send(connection: Connection, request: HttpRequest): Promise<Response> {
  const retries = request.repeatable ? (connection.retries ?? 3) : 0;
  for (let attempt = 0; ; attempt += 1) {
    const last = attempt >= retries;
    const response = await sendOnce(connection, request).catch((error: unknown) => {
      if (last || request.signal?.aborted) throw error;
    });
    if (response?.ok) return response;

    const askedMs = Number(response?.headers.get("retry-after")) * 1000;
    if (response) {
      const error = await errorOf(response);
      if (last || !RETRIED.has(response.status) || askedMs > LONGEST_PAUSE_MS) throw error;
    }
    await pause(askedMs || Math.min(250 * 2 ** attempt, LONGEST_PAUSE_MS), request.signal);
  }
}
