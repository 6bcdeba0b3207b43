import { ByteLimit, TooLarge } from "@tripmate/platform/byte-limit";
import { createLogger } from "@tripmate/platform/log";
import { readSettings, setting, type Env } from "@tripmate/platform/settings";
import { z } from "zod";
import { Breaker } from "./breaker.ts";

const TIMEOUT_MS = 4000;
const MOST_MEGABYTES = 16;
const PAUSE_MS = 60_000;
const LONGEST_PAUSE_MS = 3_600_000;

const OfflineSetting = z.object({ TRIPMATE_OFFLINE: setting.flag });

interface SourceOptions {
  /** As people know it. */
  name: string;
  env: Env;
  /** The operator's setting, which is called even when TRIPMATE_OFFLINE is on. */
  url: string | undefined;
  defaultUrl: string;
  headers?: Record<string, string>;
  timeoutMs?: number;
  /** One request at a time, for a source that asks for that. */
  serial?: boolean;
  /** Why it may be limiting requests, to end that `cause` with. */
  limitReason?: string;
}

interface SourceRequest<Data> {
  /** Appended to the source's URL. */
  path?: string;
  query?: Record<string, string | number | undefined>;
  schema: z.ZodType<Data>;
  signal: AbortSignal;
}

/** `cause` is a sentence for an operator, and not for a plan. It never quotes the URL or the reply. */
export type SourceResult<Data> = { ok: true; data: Data } | { ok: false; cause: string };

export interface JsonSource {
  /** Rejects only when the caller's signal aborts. */
  get<Data>(request: SourceRequest<Data>): Promise<SourceResult<Data>>;
}

/** `pauseMs` is set when the next request would fare no better. */
type Attempt<Data> = { data: Data } | { problem: string; pauseMs?: number };

/** A client for an outside JSON service. Make one per process: it remembers outages. */
export function createSource(options: SourceOptions): JsonSource {
  const { name, timeoutMs = TIMEOUT_MS } = options;
  const offline = readSettings(OfflineSetting, options.env).TRIPMATE_OFFLINE;
  const base = options.url ?? (offline ? undefined : options.defaultUrl);
  const breaker = new Breaker(timeoutMs);
  const log = createLogger(options.env);
  const failed = (problem: string) => ({ ok: false, cause: `${name} ${problem}.` }) as const;
  let lastInLine: Promise<unknown> = Promise.resolve();

  async function get<Data>(request: SourceRequest<Data>): Promise<SourceResult<Data>> {
    request.signal.throwIfAborted();
    if (base === undefined) return failed("was not asked, because TripMate is running offline");
    const refusal = breaker.refusal(Date.now());
    if (refusal !== undefined) return failed(refusal);

    const attempt = await fetchJson(urlOf(base, request), { ...options, timeoutMs }, request);
    if ("problem" in attempt && attempt.pauseMs !== undefined) {
      breaker.open(attempt.problem, Date.now() + attempt.pauseMs);
    } else {
      breaker.close();
    }
    if ("data" in attempt) return { ok: true, data: attempt.data };
    log.warn({ source: name, problem: attempt.problem }, "source failed");
    return failed(attempt.problem);
  }

  function getInTurn<Data>(request: SourceRequest<Data>): Promise<SourceResult<Data>> {
    const result = lastInLine.then(() => get(request));
    lastInLine = result.catch(() => undefined);
    return result;
  }

  return { get: options.serial ? getInTurn : get };
}

function urlOf(base: string, { path = "", query = {} }: SourceRequest<unknown>): URL {
  const url = new URL(base + path);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

async function fetchJson<Data>(
  url: URL,
  { headers, timeoutMs, limitReason }: SourceOptions & { timeoutMs: number },
  { schema, signal }: SourceRequest<Data>,
): Promise<Attempt<Data>> {
  const timeout = AbortSignal.timeout(timeoutMs);
  const unreadable = { problem: "sent a reply that could not be read" };
  try {
    const response = await fetch(url, {
      headers: { accept: "application/json", ...headers },
      signal: AbortSignal.any([signal, timeout]),
    });
    if (!response.ok) {
      await response.body?.cancel();
      return describeRefusal(response, limitReason);
    }
    const reply = schema.safeParse(await new ByteLimit(MOST_MEGABYTES).apply(response).json());
    return reply.success ? { data: reply.data } : unreadable;
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof SyntaxError) return unreadable;
    if (error instanceof TooLarge) return { problem: `sent ${error.message}` };
    const problem = timeout.aborted ? "did not answer in time" : "could not be reached";
    return { problem, pauseMs: PAUSE_MS };
  }
}

function describeRefusal({ status, headers }: Response, limitReason?: string): Attempt<never> {
  const pauseMs = retryAfterMs(headers.get("retry-after") ?? "") ?? PAUSE_MS;
  if (status === 429) {
    const problem = "is limiting requests (HTTP 429)";
    return { problem: limitReason ? `${problem}: ${limitReason}` : problem, pauseMs };
  }
  if (status >= 500) return { problem: `is unavailable (HTTP ${status})`, pauseMs };
  if (status === 401 || status === 403) {
    return { problem: `refused access (HTTP ${status})`, pauseMs };
  }
  return { problem: `had no answer to this request (HTTP ${status})` };
}

/** The header holds either seconds or a date. */
function retryAfterMs(header: string): number | undefined {
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.min(ms, LONGEST_PAUSE_MS);
}
