import { ChatOpenAICompletions } from "@langchain/openai";
import { fetch, type Dispatcher } from "undici";
import { toWire, type ChatRequest } from "./chat.ts";
import type { CompletionRequest } from "./completion.ts";
import { DIALECTS } from "./dialects.ts";
import type { ModelSettings } from "./settings.ts";

/**
 * LangChain's chat model, used below `invoke`. That layer would report prompts to LangSmith when
 * the environment asks, download a token table when streaming, and throw away a reply that is
 * not bare JSON, along with its usage.
 */
export class ChatClient extends ChatOpenAICompletions {
  readonly #settings: ModelSettings;

  constructor(settings: ModelSettings, dispatcher: Dispatcher) {
    // The client's types describe the undici inside Node, which is another version than ours.
    const ourUndici: object = { fetch, fetchOptions: { dispatcher } };
    super({
      model: settings.model,
      // Left empty, it would be filled from OPENAI_API_KEY, whatever the server.
      apiKey: settings.apiKey ?? "none",
      maxRetries: 0,
      // The caller's deadline comes first, since it also covers reading the body.
      timeout: settings.timeoutMs + 1000,
      configuration: {
        baseURL: settings.url,
        logLevel: "off",
        ...ourUndici,
        ...(settings.provider !== "openai" && { organization: null, project: null }),
      },
    });
    this.#settings = settings;
    this._getClientOptions(undefined);
  }

  /** Resolves to the reply's body, unchecked. */
  send({ messages, maxTokens, format }: CompletionRequest, signal: AbortSignal): Promise<unknown> {
    const parameters = this.invocationParams({
      response_format: { type: "json_schema", json_schema: { ...format, strict: true } },
    });
    const quirks = DIALECTS[this.#settings.provider].parameters(maxTokens);
    const body = { ...parameters, ...quirks, messages, stream: false as const };
    return this.client.chat.completions.create(body, { signal });
  }

  /** Resolves to the reply's chunks, unchecked. */
  sendChat(
    { messages, tools, maxTokens }: ChatRequest,
    signal: AbortSignal,
  ): Promise<AsyncIterable<unknown>> {
    const { provider, model } = this.#settings;
    const dialect = DIALECTS[provider];
    const offers = tools.map((tool) => ({ type: "function" as const, function: tool }));
    const body = {
      ...this.invocationParams(),
      ...dialect.parameters(maxTokens),
      ...(offers.length > 0 && { tools: offers, ...dialect.withTools?.(model) }),
      messages: messages.map(toWire),
      stream: true as const,
      stream_options: { include_usage: true },
    };
    return this.client.chat.completions.create(body, { signal });
  }
}
