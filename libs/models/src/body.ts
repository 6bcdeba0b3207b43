import { z } from "zod";
import type { Api, Body, Draft } from "./apis/api.ts";
import type { ConversationMessage, ModelRequest } from "./chat.ts";
import { BOUNDS, withoutKeywords } from "./keywords.ts";
import type { Manner } from "./manner.ts";
import type { ModelSettings } from "./settings.ts";

const Fields = z.record(z.string(), z.unknown());

export const sourceOf = ({ name }: ModelSettings, { api }: Manner) => `${name} ${api}`;

function formatOf({ format }: ModelRequest, { json }: Manner): Draft["format"] {
  if (!format || json === "prompt") return null;
  if (json === "object") return "object";
  return json === "schema" ? format : { ...format, schema: withoutKeywords(format.schema, BOUNDS) };
}

function draftOf(request: ModelRequest, manner: Manner, settings: ModelSettings): Draft {
  const { refusedToolKeywords = [] } = settings.dialect;
  const withOwnHandback = (message: ConversationMessage): ConversationMessage => {
    if (message.role !== "assistant") return message;
    const isOwn = manner.sendsHandbacks && message.handback?.source === sourceOf(settings, manner);
    return isOwn ? message : { ...message, handback: undefined };
  };
  return {
    messages: request.messages.map(withOwnHandback),
    tools: request.tools.map((tool) => ({
      ...tool,
      parameters: withoutKeywords(tool.parameters, refusedToolKeywords),
    })),
    maxTokens: request.maxTokens,
    limit: manner.limit,
    format: formatOf(request, manner),
    streams: !request.format,
  };
}

/** An object is merged with ours, so that `output_config.effort` leaves the format beside it. */
function overlay(ours: unknown, theirs: unknown): unknown {
  const [under, over] = [Fields.safeParse(ours).data, Fields.safeParse(theirs).data];
  return under && over ? { ...under, ...over } : theirs;
}

/** The API's own fields, then the provider's parameters, then the operator's. */
export function bodyOf(
  api: Api,
  request: ModelRequest,
  manner: Manner,
  settings: ModelSettings,
): Body {
  const { dialect, model, parameters } = settings;
  const usual = { ...dialect.parameters, ...(request.tools.length > 0 && dialect.withTools) };
  const body: Body = {
    model,
    ...api.write(draftOf(request, manner, settings)),
    ...(manner.api === dialect.api && usual),
  };
  for (const [name, value] of Object.entries(parameters)) body[name] = overlay(body[name], value);
  const isSent = ([name, value]: [string, unknown]) =>
    value !== null && value !== undefined && !manner.omitted.includes(name);
  return Object.fromEntries(Object.entries(body).filter(isSent));
}
