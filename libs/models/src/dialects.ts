export const PROVIDERS = ["openai", "ollama", "compatible"] as const;
export type Provider = (typeof PROVIDERS)[number];

/** How one kind of server differs from the others that speak OpenAI's chat completions. */
export interface Dialect {
  defaultUrl: string | null;
  defaultContextTokens: number;
  /** Added to the limit on a reply, which hidden reasoning also counts against. */
  reasoningTokens: number;
  parameters(maxTokens: number): Record<string, unknown>;
  /** More parameters, for a request that offers tools. */
  withTools?(model: string): Record<string, unknown>;
}

export const DIALECTS: Record<Provider, Dialect> = {
  // Current models refuse `max_tokens` and any temperature but their own.
  openai: {
    defaultUrl: "https://api.openai.com/v1",
    defaultContextTokens: 128_000,
    reasoningTokens: 8_000,
    parameters: (maxTokens) => ({ max_completion_tokens: maxTokens }),
    // Recent models take tools here only with reasoning off, and older ones lack the parameter.
    withTools: (model) => (/^gpt-(5\.\d|[6-9])/.test(model) ? { reasoning_effort: "none" } : {}),
  },
  // Ollama ignores `max_completion_tokens`, and unless told otherwise it thinks, at temperature 1.
  ollama: {
    defaultUrl: "http://127.0.0.1:11434/v1",
    defaultContextTokens: 4_096,
    reasoningTokens: 0,
    parameters: (maxTokens) => ({
      max_tokens: maxTokens,
      temperature: 0,
      reasoning_effort: "none",
    }),
  },
  compatible: {
    defaultUrl: null,
    defaultContextTokens: 4_096,
    reasoningTokens: 1_000,
    parameters: (maxTokens) => ({ max_tokens: maxTokens, temperature: 0 }),
  },
};
