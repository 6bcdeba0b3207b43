import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { Arrivals } from "./arrivals.ts";
import { serveOnLoopback } from "./loopback.ts";
import { questionIn } from "./model-questions.ts";
import { sendEvents, sendJson, type Answer } from "./model-wire.ts";
import { PROVIDERS, type ProviderName } from "./providers/index.ts";
import { openAiError, type Endpoint, type RawReply, type Received } from "./providers/provider.ts";

export interface ModelRequest extends Received {
  /** The name of the schema asked for, such as "guard". Null in a chat. */
  question: string | null;
  /** The question's data and evidence. Empty in a chat. */
  data: Record<string, unknown>;
  /** Resolves if the caller hangs up before the reply. */
  aborted: Promise<void>;
}

interface Refusal {
  status: number;
  error?: { message?: string; type?: string; code?: string | number; param?: string };
  headers?: Record<string, string>;
}

/** `events` is a stream, written as given. "hang" never answers, and "drop" closes the connection. */
export type ModelReply =
  | Answer
  | Refusal
  | RawReply
  | { events: (string | object)[]; staysOpen?: true }
  | "hang"
  | "drop";

/** To hold a reply back, return a promise and settle it when the test is ready. */
export type ModelHandler = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

interface ModelStandIn {
  /** The base URL, /v1 included. */
  url: string;
  /** The settings that point a fleet here. */
  env: Record<string, string>;
  requests: ModelRequest[];
  /** What it answered to requests that broke the provider's rules. */
  refusals: RawReply[];
  /** Queues replies, which are used in order and before the handler. */
  script(...replies: (ModelReply | ModelHandler)[]): void;
  /** The first request, past or future, that matches. */
  waitForRequest(matches?: (request: ModelRequest) => boolean): Promise<ModelRequest>;
  /** Rejects if a request found no reply, a handler threw, or a scripted reply was left over. */
  close(): Promise<void>;
}

interface ModelOptions {
  /** Whose wire format and rules it has. By default, plain chat completions with no key. */
  provider?: ProviderName;
  handler?: ModelHandler;
  /** The least time from reading a request to replying. */
  delayMs?: number;
  /** Turn off under load, where the list of requests would only grow. */
  record?: boolean;
}

const Data = z.record(z.string(), z.unknown());

async function readRequest(
  incoming: IncomingMessage,
  response: ServerResponse,
  endpoint: Endpoint,
): Promise<ModelRequest> {
  const aborted = new Promise<void>((resolve) => {
    response.once("close", () => {
      if (!response.writableEnded) resolve();
    });
  });
  const sent = Data.parse(await json(incoming));
  const body = endpoint.read(sent);
  const question = body.response_format?.json_schema?.name ?? questionIn(body);
  const data = question ? Data.parse(JSON.parse(body.messages.at(-1)?.content ?? "")) : {};
  return {
    url: incoming.url ?? "",
    headers: incoming.headers,
    sent,
    body,
    question,
    data,
    aborted,
  };
}

function refuse(response: ServerResponse, refusal: Refusal | RawReply): void {
  const { status, body } = "body" in refusal ? refusal : openAiError(refusal.status, refusal.error);
  sendJson(response, status, body, "headers" in refusal ? refusal.headers : {});
}

/** A loopback server that stands in for a model's provider. */
export async function startModel(options: ModelOptions = {}): Promise<ModelStandIn> {
  const { handler, delayMs = 0, record = true } = options;
  const provider = PROVIDERS[options.provider ?? "compatible"];
  const refusals: RawReply[] = [];
  const requests: ModelRequest[] = [];
  const scripted: (ModelReply | ModelHandler)[] = [];
  const mistakes: unknown[] = [];
  const arrivals = new Arrivals();
  let count = 0;

  async function replyTo(request: ModelRequest, endpoint: Endpoint): Promise<ModelReply> {
    const [refusal] = endpoint.refusals(request);
    if (refusal) {
      refusals.push(refusal);
      return refusal;
    }
    try {
      const next = scripted.shift() ?? handler;
      if (!next) throw new Error(`No reply was scripted for "${request.question ?? "chat"}"`);
      return typeof next === "function" ? await next(request) : next;
    } catch (error) {
      mistakes.push(error);
      return { status: 400, error: { code: "stand_in_failed" } };
    }
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const [path = ""] = (incoming.url ?? "").split("?");
    const endpoint = provider.endpoints[path];
    if (!endpoint) {
      refuse(response, { status: 404 });
      return;
    }
    const request = await readRequest(incoming, response, endpoint);
    if (record) requests.push(request);
    arrivals.announce();

    const [reply] = await Promise.all([replyTo(request, endpoint), delayMs > 0 && sleep(delayMs)]);
    if (reply === "hang") return;
    if (reply === "drop") response.destroy();
    else if ("status" in reply) refuse(response, reply);
    else if ("events" in reply) sendEvents(response, reply.events, reply);
    else endpoint.answer(response, request, reply, String(++count));
  }

  const server = await serveOnLoopback((incoming, response) => {
    serve(incoming, response).catch(() => refuse(response, { status: 400 }));
  });
  const url = server.origin + provider.basePath;

  return {
    url,
    env: { ...provider.env, [provider.urlVariable ?? "TRIPMATE_MODEL_URL"]: url },
    requests,
    refusals,
    script: (...replies) => void scripted.push(...replies),
    waitForRequest: (matches = () => true) => arrivals.until(() => requests.find(matches)),
    async close() {
      await server.close();
      if (scripted.length > 0) mistakes.push(new Error(`${scripted.length} replies went unused`));
      if (mistakes.length > 0) throw new AggregateError(mistakes, mistakes.map(String).join("; "));
    },
  };
}
