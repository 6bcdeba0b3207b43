import { jsonIn } from "@tripmate/platform";
import { fetch, type Dispatcher, type RequestInit } from "undici";
import { z } from "zod";
import type { ChatReply, ChatRequest, Handback, ModelRequest } from "../chat.ts";
import type { Dialect } from "../dialects.ts";
import { Unreachable } from "../refusal.ts";
import { limitBody } from "../reply-size.ts";
import type { ModelSettings } from "../settings.ts";

/** A request that has been fitted to its server. Every handback in it is from this API. */
export interface Draft extends Omit<ChatRequest, "onText"> {
  limit: Dialect["limit"];
  /** "object" asks for any JSON object. */
  format: NonNullable<ModelRequest["format"]> | "object" | null;
  streams: boolean;
}

export type Body = Record<string, unknown>;

export interface ApiReply extends Omit<ChatReply, "handback"> {
  reasoning?: { content: unknown; tokens: number } | undefined;
}

/** One wire format. */
export interface Api {
  write(draft: Draft): Body;
  /** Throws `Refusal`, `Unreachable` or `TooLarge`. Any other error means that no whole reply came. */
  send(body: Body, signal: AbortSignal, onText: ChatRequest["onText"]): Promise<ApiReply>;
}

/** What the API gave as `reasoning.content`, for it to check. */
export const keptIn = (handback: Handback | undefined) => handback && jsonIn(handback.content);

export const tokenCount = z.int().nonnegative().catch(0);

/** OpenAI's and Anthropic's SDKs take the same options. */
export function sdkOptions(settings: ModelSettings, dispatcher: Dispatcher) {
  // The SDKs' types describe the undici inside Node, which is another version than ours.
  const ourUndici: object = {
    fetch: async (url: string, init: RequestInit) => limitBody(await fetch(url, init)),
    fetchOptions: { dispatcher },
  };
  return {
    ...ourUndici,
    // Left empty, it would be filled from the SDK's own variable, whatever the server.
    apiKey: settings.apiKey ?? "none",
    defaultQuery: settings.query,
    maxRetries: 0,
    // The caller's deadline comes first, since it also covers reading the body.
    timeout: settings.timeoutMs + 1000,
    logLevel: "off" as const,
  };
}

const NetworkError = z.object({ cause: z.object({ cause: z.object({ code: z.string() }) }) });

export function unreachable(connectionError: Error): Unreachable {
  const code = NetworkError.safeParse(connectionError).data?.cause.cause.code;
  return new Unreachable(code ?? "connection failed");
}
