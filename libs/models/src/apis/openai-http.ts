// Requests and streams for the two APIs in OpenAI's style.
import { EventSourceParserStream } from "eventsource-parser/stream";
import { OpenAI } from "openai";
import type { Dispatcher } from "undici";
import { z } from "zod";
import { Refusal } from "../refusal.ts";
import type { ModelSettings } from "../settings.ts";
import { sdkOptions, unreachable, type Body } from "./api.ts";

/** The SDK hides this marker, though with some servers it is the only sign of a whole reply. */
export const DONE = Symbol("done");

const WithError = z.object({ error: z.union([z.string(), z.looseObject({})]) });

class Client extends OpenAI {
  /** The SDK keeps only a body's `error`, which Gemini's and Mistral's do not have. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ) {
    return new OpenAI.APIError(status, body ?? { message: text }, undefined, headers);
  }
}

function explain(error: unknown): never {
  if (error instanceof OpenAI.APIConnectionError) throw unreachable(error);
  if (!(error instanceof OpenAI.APIError)) throw error;
  const { status, error: body, headers } = error as InstanceType<typeof OpenAI.APIError>;
  throw new Refusal(status, body, headers);
}

/** An error may come with status 200, as the body or in the middle of a stream. */
function unlessError(data: unknown): unknown {
  if (WithError.safeParse(data).success) throw new Refusal(undefined, data);
  return data;
}

/** Gives a function that posts a body, and yields the reply: one JSON value, or a stream's. */
export function openEndpoint(path: string, settings: ModelSettings, dispatcher: Dispatcher) {
  const { provider, dialect, url, apiKey } = settings;
  const client = new Client({
    ...sdkOptions(settings, dispatcher),
    baseURL: url,
    defaultHeaders: dialect.keyHeader ? { [dialect.keyHeader]: apiKey } : {},
    ...(provider !== "openai" && { organization: null, project: null }),
  });

  return async function* post(body: Body, signal: AbortSignal): AsyncGenerator {
    const response = await client.post(path, { body, signal }).asResponse().catch(explain);
    const isJson = response.headers.get("content-type")?.includes("/json");
    if (isJson || !body["stream"] || !response.body) {
      yield unlessError(await response.json());
      yield DONE;
      return;
    }
    const events = response.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream());
    for await (const { data } of events) {
      if (data.startsWith("[DONE]")) yield DONE;
      else if (data) yield unlessError(JSON.parse(data));
    }
  };
}
