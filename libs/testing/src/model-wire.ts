import type { ServerResponse } from "node:http";
import { z } from "zod";

const Message = z.looseObject({
  role: z.string(),
  content: z.string().nullish(),
  tool_call_id: z.string().optional(),
  tool_calls: z
    .array(
      z.looseObject({
        id: z.string(),
        function: z.object({ name: z.string(), arguments: z.string() }),
      }),
    )
    .optional(),
});

export const ChatRequest = z.looseObject({
  model: z.string(),
  messages: z.array(Message).min(1),
  stream: z.boolean().optional(),
  stream_options: z.object({ include_usage: z.boolean().optional() }).optional(),
  tools: z
    .array(
      z.looseObject({ function: z.looseObject({ name: z.string(), parameters: z.unknown() }) }),
    )
    .optional(),
  response_format: z
    .object({
      type: z.string(),
      json_schema: z
        .object({
          name: z.string().regex(/^[\w-]{1,64}$/),
          strict: z.boolean().optional(),
          schema: z.record(z.string(), z.unknown()),
        })
        .optional(),
    })
    .optional(),
});
export type ChatRequest = z.infer<typeof ChatRequest>;

/** A reply with status 200. */
export interface Answer {
  /** Sent as the content, serialized. */
  json?: unknown;
  content?: string | null;
  reasoning?: string;
  refusal?: string;
  /** Arguments given as a string are sent as they are, so they may be malformed. */
  toolCalls?: { name: string; arguments: unknown; id?: string }[];
  finishReason?: string;
  usage?: { input: number; output: number };
}

const CHARACTERS_PER_TOKEN = 4;
export const tokensIn = (value: unknown) =>
  Math.ceil(JSON.stringify(value).length / CHARACTERS_PER_TOKEN);
export const piecesOf = (text: string | null | undefined) => text?.match(/.{1,12}/gsu) ?? [];

export function messageOf(answer: Answer, id: string) {
  const toolCalls = answer.toolCalls?.map((call, index) => ({
    id: call.id ?? `call_${id}_${index}`,
    type: "function",
    function: {
      name: call.name,
      arguments:
        typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments),
    },
  }));
  return {
    role: "assistant",
    content: answer.json === undefined ? (answer.content ?? null) : JSON.stringify(answer.json),
    reasoning: answer.reasoning,
    refusal: answer.refusal ?? null,
    tool_calls: toolCalls,
  };
}

export type Written = ReturnType<typeof messageOf>;

export function* deltasOf(message: Written): Generator<object> {
  yield { role: message.role, content: "", refusal: message.refusal };
  for (const reasoning of piecesOf(message.reasoning)) yield { reasoning };
  for (const content of piecesOf(message.content)) yield { content };
  for (const [index, call] of (message.tool_calls ?? []).entries()) {
    yield { tool_calls: [{ ...call, index, function: { ...call.function, arguments: "" } }] };
    for (const piece of piecesOf(call.function.arguments)) {
      yield { tool_calls: [{ index, function: { arguments: piece } }] };
    }
  }
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers: Record<string, string> = {},
): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify(body));
}

/** Text is sent as it is, and an event with a `type` is named for it. */
export function sendEvents(
  response: ServerResponse,
  events: Iterable<string | object>,
  { staysOpen = false } = {},
): void {
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of events) {
    if (typeof event === "object" && "type" in event) {
      response.write(`event: ${String(event.type)}\n`);
    }
    response.write(`data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
  }
  if (!staysOpen) response.end();
}

export function usageOf(request: ChatRequest, answer: Answer) {
  return (
    answer.usage ?? { input: tokensIn(request.messages), output: tokensIn(messageOf(answer, "")) }
  );
}

/** Where a provider's chat completions differ from OpenAI's. */
export interface Accent {
  message?(message: Written): object;
  deltas?(message: Written): Iterable<object>;
  streamsUsageUnasked?: boolean;
}

/** Writes a chat completion, whole or as server-sent events, as the request asked. */
export function sendAnswer(
  response: ServerResponse,
  request: ChatRequest,
  answer: Answer,
  id: string,
  accent: Accent = {},
): void {
  const written = messageOf(answer, id);
  const finish_reason = answer.finishReason ?? (written.tool_calls ? "tool_calls" : "stop");
  const { input, output } = usageOf(request, answer);
  const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
  const created = Math.floor(Date.now() / 1000);
  const envelope = { id: `chatcmpl-${id}`, created, model: request.model };

  if (!request.stream) {
    const choices = [{ index: 0, message: accent.message?.(written) ?? written, finish_reason }];
    sendJson(response, 200, { ...envelope, object: "chat.completion", choices, usage });
    return;
  }

  const deltas = [...(accent.deltas?.(written) ?? deltasOf(written))];
  const withUsage = accent.streamsUsageUnasked ?? request.stream_options?.include_usage;
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(withUsage ? [{ choices: [], usage }] : []),
  ].map((fields) => ({ ...envelope, object: "chat.completion.chunk", ...fields }));
  sendEvents(response, [...chunks, "[DONE]"]);
}
