export const PROVIDERS = [
  "openai",
  "anthropic",
  "gemini",
  "azure",
  "openrouter",
  "groq",
  "deepseek",
  "mistral",
  "ollama",
  "compatible",
] as const;
export type Provider = (typeof PROVIDERS)[number];

/** OpenAI's chat completions and Responses, and Anthropic's Messages. */
export type ApiName = "completions" | "responses" | "messages";

/** The ways to ask for JSON, strictest first. A plain schema has no bounds on sizes or numbers. */
export const JSON_MODES = ["schema", "plain_schema", "object", "prompt"] as const;
export type JsonMode = (typeof JSON_MODES)[number];

/** Fields of a request's body. Null leaves one out. */
export type Parameters = Record<string, unknown>;

/** How one provider differs from the others. */
export interface Dialect {
  api: ApiName;
  /** For models whose chats need another API than their questions. */
  chatApi?: ApiName;
  defaultUrl: string | null;
  /** The provider's own variable for the address of a customer's endpoint. */
  urlVariable?: string;
  /** Takes the place of a URL's query, and of its path from this one's first segment on. */
  basePath?: string;
  /** The provider's own variables for its key. One with none is a server that you host. */
  keyVariables: string[];
  /** A header that carries the key, beside the usual one. */
  keyHeader?: string;
  defaultContextTokens: number;
  /** Added to the limit on an answer, which hidden reasoning also counts against. */
  reasoningTokens: number;
  json: JsonMode;
  /** What chat completions call the limit on a reply. */
  limit: "max_tokens" | "max_completion_tokens";
  parameters?: Parameters;
  /** More parameters, for a request that offers tools. */
  withTools?: Parameters;
  /** Keywords of JSON Schema that a tool may not have. */
  refusedToolKeywords?: string[];
  /** The fields of a chat completion's message that hold reasoning, and go back with it. */
  reasoningFields?: string[];
  reasoningOutlivesTurn?: boolean;
  /** Sent in place of reasoning that is required and was not kept, as after a change of model. */
  blankReasoning?: { message?: Parameters; call?: Parameters };
  /** The provider's id in the price list, and its name in OpenTelemetry's conventions. */
  seller?: string;
  spanName?: string;
}

/** Hosted models that reason refuse a temperature, or do worse with one, so none is sent. */
const HOSTED = {
  api: "completions",
  defaultContextTokens: 128_000,
  reasoningTokens: 8_000,
  json: "schema",
  limit: "max_tokens",
} as const;

const SELF_HOSTED = { ...HOSTED, keyVariables: [], defaultContextTokens: 4_096 };

export const DIALECTS: Record<Provider, Dialect> = {
  openai: {
    ...HOSTED,
    defaultUrl: "https://api.openai.com/v1",
    keyVariables: ["OPENAI_API_KEY"],
    limit: "max_completion_tokens",
    seller: "openai",
  },
  anthropic: {
    ...HOSTED,
    api: "messages",
    defaultUrl: "https://api.anthropic.com/v1",
    keyVariables: ["ANTHROPIC_API_KEY"],
    json: "plain_schema",
    seller: "anthropic",
  },
  gemini: {
    ...HOSTED,
    defaultUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
    refusedToolKeywords: [
      "$schema",
      "additionalProperties",
      "propertyNames",
      "examples",
      "exclusiveMinimum",
      "exclusiveMaximum",
    ],
    blankReasoning: {
      call: {
        extra_content: { google: { thought_signature: "skip_thought_signature_validator" } },
      },
    },
    seller: "google",
    spanName: "gcp.gemini",
  },
  // Azure's v1 API takes the deployment's name as the model, and needs no api-version.
  azure: {
    ...HOSTED,
    defaultUrl: null,
    urlVariable: "AZURE_OPENAI_ENDPOINT",
    basePath: "/openai/v1",
    keyVariables: ["AZURE_OPENAI_API_KEY"],
    keyHeader: "api-key",
    limit: "max_completion_tokens",
    seller: "azure",
    spanName: "azure.ai.openai",
  },
  // It passes requests on to all the others, so it is sent what the strictest of them takes.
  openrouter: {
    ...HOSTED,
    defaultUrl: "https://openrouter.ai/api/v1",
    keyVariables: ["OPENROUTER_API_KEY"],
    defaultContextTokens: 32_000,
    json: "plain_schema",
    reasoningFields: ["reasoning", "reasoning_details"],
    seller: "openrouter",
  },
  // It refuses fields that it does not know in a message, so no reasoning goes back.
  groq: {
    ...HOSTED,
    defaultUrl: "https://api.groq.com/openai/v1",
    keyVariables: ["GROQ_API_KEY"],
    reasoningTokens: 2_000,
    json: "plain_schema",
    limit: "max_completion_tokens",
    seller: "groq",
  },
  deepseek: {
    ...HOSTED,
    defaultUrl: "https://api.deepseek.com/v1",
    keyVariables: ["DEEPSEEK_API_KEY"],
    json: "object",
    reasoningFields: ["reasoning_content"],
    reasoningOutlivesTurn: true,
    blankReasoning: { message: { reasoning_content: "" } },
    seller: "deepseek",
  },
  // It reports a stream's usage unasked, and refuses to be asked.
  mistral: {
    ...HOSTED,
    defaultUrl: "https://api.mistral.ai/v1",
    keyVariables: ["MISTRAL_API_KEY"],
    json: "plain_schema",
    parameters: { stream_options: null },
    seller: "mistral",
    spanName: "mistral_ai",
  },
  // Ollama ignores `max_completion_tokens`, and unless told otherwise it thinks, at temperature 1.
  ollama: {
    ...SELF_HOSTED,
    defaultUrl: "http://127.0.0.1:11434/v1",
    reasoningTokens: 0,
    parameters: { temperature: 0, reasoning_effort: "none" },
    reasoningFields: ["reasoning"],
  },
  compatible: {
    ...SELF_HOSTED,
    defaultUrl: null,
    reasoningTokens: 1_000,
    parameters: { temperature: 0 },
    reasoningFields: ["reasoning", "reasoning_content", "reasoning_details"],
  },
};

/** Models that differ from their provider's others. Any that is missing here is found by refusal. */
const EXCEPTIONS: [name: RegExp, differences: Partial<Dialect>][] = [
  // On chat completions these take tools only with reasoning off. Older ones lack the parameter.
  [/^openai:gpt-(5\.\d|[6-9])/, { withTools: { reasoning_effort: "none" } }],
  [/^(openai|azure):gpt-6-astra/, { chatApi: "responses" }],
  // It cannot stop thinking.
  [
    /^ollama:.*gpt-oss/,
    { reasoningTokens: 2_000, parameters: { temperature: 0, reasoning_effort: "low" } },
  ],
];

export function dialectOf(provider: Provider, model: string): Dialect {
  return EXCEPTIONS.filter(([name]) => name.test(`${provider}:${model}`)).reduce<Dialect>(
    (dialect, [, differences]) => ({ ...dialect, ...differences }),
    DIALECTS[provider],
  );
}
