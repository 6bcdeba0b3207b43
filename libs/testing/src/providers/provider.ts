// What the stand-ins for model providers have in common. Their rules come from each provider's
// documentation and from public reports of its errors.
import { createHash } from "node:crypto";
import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { messageOf, tokensIn, type Answer, type ChatRequest } from "../model-wire.ts";

export interface Received {
  /** The path and query. */
  url: string;
  headers: IncomingHttpHeaders;
  /** The body as it came. */
  sent: Record<string, unknown>;
  /** The same in the terms of chat completions, so that one handler serves every API. */
  body: ChatRequest;
}

export interface RawReply {
  status: number;
  body: unknown;
}

export interface Endpoint {
  read: (sent: Received["sent"]) => ChatRequest;
  /** The first is the reply. A request that keeps the rules gives none. */
  refusals: (request: Received) => Iterable<RawReply>;
  answer: (response: ServerResponse, request: Received, answer: Answer, id: string) => void;
}

export interface Provider {
  basePath: string;
  /** The settings that name its model and give its key. */
  env: Record<string, string>;
  urlVariable?: string;
  /** By path. */
  endpoints: Record<string, Endpoint>;
}

export const PROVIDER_KEY = "stand-in-provider-key";
export const hasKey = ({ headers }: Received) => headers.authorization === `Bearer ${PROVIDER_KEY}`;

/** What a provider's model thinks before each reply, unless the reply says otherwise. */
export const THOUGHT = "A private thought, weighed with care. ".repeat(16);

export const sign = (...parts: unknown[]) =>
  `sig_${createHash("sha256").update(JSON.stringify(parts)).digest("hex")}`;

export function openAiError(status: number, error: object = {}): RawReply {
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  const defaults = { message: "The request failed.", type, param: null, code: null };
  return { status, body: { error: { ...defaults, ...error } } };
}

/** The answer of a model that thinks first, and whose thinking counts against the limit. */
export function afterThinking(answer: Answer, limit: unknown): Answer {
  const reasoning = answer.reasoning ?? THOUGHT;
  const needed = tokensIn(reasoning) + tokensIn(messageOf(answer, "").content);
  if (typeof limit !== "number" || needed <= limit) return { ...answer, reasoning };
  return { reasoning, content: "", finishReason: "length" };
}

/** The assistant's messages since the user last spoke. */
export function repliesOfTurn({ messages }: ChatRequest) {
  const start = messages.findLastIndex(({ role }) => role === "user");
  return messages.slice(start).filter(({ role }) => role === "assistant");
}
