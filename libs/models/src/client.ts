import type { Dispatcher } from "undici";
import type { Api } from "./apis/api.ts";
import { bodyOf, sourceOf } from "./body.ts";
import { FILTERED, type ChatReply, type ModelRequest } from "./chat.ts";
import type { ApiName } from "./dialects.ts";
import { failureFrom } from "./failures.ts";
import { changeAfter, describeChanges, firstManner, type Manner } from "./manner.ts";
import { Refusal } from "./refusal.ts";
import { checkCalls, checkCharacters } from "./reply-size.ts";
import type { ModelSettings } from "./settings.ts";

type OpenApi = (settings: ModelSettings, dispatcher: Dispatcher) => Api;

/**
 * Each is loaded when it is first needed. They use the providers' SDKs, below LangChain's chat
 * models. That layer would report prompts to LangSmith when the environment asks, download a token
 * table when streaming, and throw away a reply that is not bare JSON, along with its usage.
 */
const APIS: Record<ApiName, () => Promise<{ open: OpenApi }>> = {
  completions: () => import("./apis/completions.ts"),
  responses: () => import("./apis/responses.ts"),
  messages: () => import("./apis/messages.ts"),
};

const NO_REPLY = {
  text: "",
  calls: [],
  refused: false,
  model: null,
  inputTokens: 0,
  cachedInputTokens: 0,
  outputTokens: 0,
};
/** As Azure and OpenRouter say it. */
const PROMPT_FILTERED = /content_filter\b|ResponsibleAIPolicyViolation|input was flagged/;

/** Some errors stand for what other providers send as a reply. */
function replyIn(refusal: Refusal): ChatReply | undefined {
  if (refusal.code === "json_validate_failed") {
    // With nothing written yet, Groq puts a sentence of its own there.
    const text = refusal.generation.includes("{") ? refusal.generation : "";
    return { ...NO_REPLY, text, finishReason: "length" };
  }
  if (refusal.status < 500 && refusal.says(PROMPT_FILTERED)) {
    return { ...NO_REPLY, refused: true, finishReason: FILTERED };
  }
  return undefined;
}

/** A stream is counted as it comes, but a reply may also come whole, or in a stream's last event. */
function checkSize({ text, calls, handback }: ChatReply): void {
  checkCalls(calls.length);
  const written = calls.flatMap((call) => [call.id, call.name, call.arguments]);
  const parts = [text, handback?.content ?? "", ...written];
  checkCharacters(parts.reduce((sum, part) => sum + part.length, 0));
}

/** Throws a `Failure`, also when aborted. */
export type Send = (request: ModelRequest, signal: AbortSignal) => Promise<ChatReply>;

/**
 * Never repeats a request: it asks again only with a change that a refusal calls for. Changes that
 * worked hold for the life of the process, and are told to `onChanges`.
 */
export async function openClient(
  settings: ModelSettings,
  dispatcher: Dispatcher,
  onChanges: (changes: string[]) => void,
): Promise<Send> {
  const apis = new Map<ApiName, Api>();
  const learned = new Map<"question" | "chat", Manner>();

  async function load(name: ApiName): Promise<Api> {
    const api = apis.get(name) ?? (await APIS[name]()).open(settings, dispatcher);
    apis.set(name, api);
    return api;
  }

  async function sendIn(
    manner: Manner,
    request: ModelRequest,
    signal: AbortSignal,
  ): Promise<{ reply: ChatReply; manner: Manner }> {
    const api = await load(manner.api);
    const body = bodyOf(api, request, manner, settings);
    try {
      const { reasoning, ...reply } = await api.send(body, signal, request.onText);
      const handback = reasoning && {
        content: JSON.stringify(reasoning.content),
        tokens: reasoning.tokens,
        source: sourceOf(settings, manner),
        outlivesTurn: settings.dialect.reasoningOutlivesTurn ?? false,
      };
      checkSize({ ...reply, handback });
      return { reply: { ...reply, handback }, manner };
    } catch (error) {
      const sent = Object.keys(body);
      if (error instanceof Refusal) {
        const reply = replyIn(error);
        if (reply) return { reply, manner };
        const change = changeAfter({ refusal: error, request, sent }, manner, settings);
        if (change) return sendIn({ ...manner, ...change }, request, signal);
      }
      throw failureFrom(error, { tools: request.tools, sent }, settings);
    }
  }

  await load(settings.dialect.api);
  return async (request, signal) => {
    const kind = request.format ? "question" : "chat";
    const known = learned.get(kind) ?? firstManner(settings, request);
    const { reply, manner } = await sendIn(known, request, signal);
    if (manner === known) return reply;

    // A refused handback says something of one conversation, and nothing of the server.
    learned.set(kind, { ...manner, sendsHandbacks: true });
    const changes = describeChanges(known, manner);
    if (changes.length > 0) onChanges(changes);
    return reply;
  };
}
