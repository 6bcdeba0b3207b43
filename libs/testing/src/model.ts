import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { Arrivals } from "./arrivals.ts";
import { serveOnLoopback } from "./loopback.ts";
import { faultIn } from "./model-rules.ts";
import { ChatRequest, sendAnswer, sendJson, type Answer } from "./model-wire.ts";

export interface ModelRequest {
  body: ChatRequest;
  headers: IncomingHttpHeaders;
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

/** "hang" never answers, and "drop" closes the connection. */
export type ModelReply = Answer | Refusal | "hang" | "drop";

/** To hold a reply back, return a promise and settle it when the test is ready. */
export type ModelHandler = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

interface ModelStandIn {
  /** The base URL, /v1 included. */
  url: string;
  /** The settings that point a fleet here. */
  env: Record<string, string>;
  requests: ModelRequest[];
  /** Queues replies, which are used in order and before the handler. */
  script(...replies: (ModelReply | ModelHandler)[]): void;
  /** The first request, past or future, that matches. */
  waitForRequest(matches?: (request: ModelRequest) => boolean): Promise<ModelRequest>;
  /** Rejects if a request found no reply, a handler threw, or a scripted reply was left over. */
  close(): Promise<void>;
}

interface ModelOptions {
  handler?: ModelHandler;
  /** The least time from reading a request to replying. */
  delayMs?: number;
  /** Turn off under load, where the list of requests would only grow. */
  record?: boolean;
}

const Data = z.record(z.string(), z.unknown());

async function readRequest(incoming: IncomingMessage, response: ServerResponse) {
  const aborted = new Promise<void>((resolve) => {
    response.once("close", () => {
      if (!response.writableEnded) resolve();
    });
  });
  const body = ChatRequest.parse(await json(incoming));
  const question = body.response_format?.json_schema?.name ?? null;
  const data = question ? Data.parse(JSON.parse(body.messages.at(-1)?.content ?? "")) : {};
  return { body, headers: incoming.headers, question, data, aborted } satisfies ModelRequest;
}

function refuse(response: ServerResponse, { status, error, headers }: Refusal): void {
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  const defaults = { message: "The request failed.", type, param: null, code: null };
  sendJson(response, status, { error: { ...defaults, ...error } }, headers);
}

/** A loopback server that speaks OpenAI's chat completions. */
export async function startModel(options: ModelOptions = {}): Promise<ModelStandIn> {
  const { handler, delayMs = 0, record = true } = options;
  const requests: ModelRequest[] = [];
  const scripted: (ModelReply | ModelHandler)[] = [];
  const mistakes: unknown[] = [];
  const arrivals = new Arrivals();
  let count = 0;

  async function replyTo(request: ModelRequest): Promise<ModelReply> {
    const fault = faultIn(request.body);
    if (fault) return { status: 400, error: { message: fault } };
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
    if (incoming.url !== "/v1/chat/completions") {
      refuse(response, { status: 404 });
      return;
    }
    const request = await readRequest(incoming, response);
    if (record) requests.push(request);
    arrivals.announce();

    const [reply] = await Promise.all([replyTo(request), delayMs > 0 && sleep(delayMs)]);
    if (reply === "hang") return;
    if (reply === "drop") response.destroy();
    else if ("status" in reply) refuse(response, reply);
    else sendAnswer(response, request.body, reply, String(++count));
  }

  const server = await serveOnLoopback((incoming, response) => {
    serve(incoming, response).catch(() => refuse(response, { status: 400 }));
  });
  const url = `${server.origin}/v1`;

  return {
    url,
    env: { TRIPMATE_MODEL: "compatible:stand-in", TRIPMATE_MODEL_URL: url },
    requests,
    script: (...replies) => void scripted.push(...replies),
    waitForRequest: (matches = () => true) => arrivals.until(() => requests.find(matches)),
    async close() {
      await server.close();
      if (scripted.length > 0) mistakes.push(new Error(`${scripted.length} replies went unused`));
      if (mistakes.length > 0) throw new AggregateError(mistakes, mistakes.map(String).join("; "));
    },
  };
}
