// How a server is asked, and how that changes when it refuses part of a request.
import type { ModelRequest } from "./chat.ts";
import { JSON_MODES, type ApiName, type Dialect, type JsonMode } from "./dialects.ts";
import type { Refusal } from "./refusal.ts";
import { ESSENTIAL, type ModelSettings } from "./settings.ts";

export interface Manner {
  api: ApiName;
  json: JsonMode;
  limit: Dialect["limit"];
  /** Parameters that the server has refused. */
  omitted: string[];
  sendsHandbacks: boolean;
}

/** The parameters that ask for JSON, in each API. */
export const FORMATS = ["response_format", "text", "output_config"];
const LIMITS = ["max_tokens", "max_completion_tokens", "max_output_tokens"];
/** Without `store`, OpenAI would keep the conversation. */
const NEVER_DROPPED = [...ESSENTIAL, ...FORMATS, ...LIMITS, "store"];

const NOT_TAKEN =
  /unsupported|not support|n't support|deprecated|unknown|unrecognized|not (permitted|allowed)/i;
const NEEDS_RESPONSES = /v1\/responses|Responses API/;
const ABOUT_JSON = /response[_ ]format|json_schema|json_object|text\.format|output_(config|format)/;
const ABOUT_HANDBACK =
  /signature|encrypted.content|reasoning_(content|details)|\.reasoning\b|type 'reasoning'|extra_content/i;

export function firstManner({ dialect, json }: ModelSettings, request: ModelRequest): Manner {
  return {
    api: request.format ? dialect.api : (dialect.chatApi ?? dialect.api),
    json: json ?? dialect.json,
    limit: dialect.limit,
    omitted: [],
    sendsHandbacks: true,
  };
}

interface Refused {
  refusal: Refusal;
  request: ModelRequest;
  /** The names of the parameters that were sent. */
  sent: string[];
}

/**
 * What to change in a refused request, if anything might help. No change can be undone by a later
 * one, so asking again comes to an end. What the operator has set is never changed.
 */
export function changeAfter(
  { refusal, request, sent }: Refused,
  manner: Manner,
  settings: ModelSettings,
): Partial<Manner> | undefined {
  const mayBeWrongApi = refusal.isBadRequest || refusal.status === 404;
  if (manner.api === "completions" && mayBeWrongApi && refusal.says(NEEDS_RESPONSES)) {
    return { api: "responses" };
  }
  if (!refusal.isBadRequest || refusal.toolAmong(request.tools)) return undefined;

  const hasHandbacks = request.messages.some((each) => each.role === "assistant" && each.handback);
  if (manner.sendsHandbacks && hasHandbacks && refusal.says(ABOUT_HANDBACK)) {
    return { sendsHandbacks: false };
  }
  if (request.format && refusal.says(ABOUT_JSON)) {
    const looser = JSON_MODES[JSON_MODES.indexOf(manner.json) + 1];
    return looser && !settings.json ? { json: looser } : undefined;
  }

  const named = refusal.parameterAmong(sent.filter((name) => !ESSENTIAL.includes(name)));
  if (!named || named in settings.parameters) return undefined;
  // A parameter of our own choosing goes whatever is said against it, even only against its value.
  const isOurChoice = named in (settings.dialect.parameters ?? {});
  if (!isOurChoice && !refusal.says(NOT_TAKEN)) return undefined;
  if (named === settings.dialect.limit && manner.limit === named) {
    return { limit: named === "max_tokens" ? "max_completion_tokens" : "max_tokens" };
  }
  return NEVER_DROPPED.includes(named) ? undefined : { omitted: [...manner.omitted, named] };
}

/** For the log and `doctor`, such as ["without temperature"]. */
export function describeChanges(first: Manner, now: Manner): string[] {
  return [
    ...(now.api === first.api ? [] : ["through the Responses API"]),
    ...(now.json === first.json ? [] : [`for JSON by ${now.json}`]),
    ...(now.limit === first.limit ? [] : [`with ${now.limit}`]),
    ...now.omitted.slice(first.omitted.length).map((name) => `without ${name}`),
  ];
}
