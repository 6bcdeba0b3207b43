import { anthropic } from "./anthropic.ts";
import { completions, PLAIN } from "./completions.ts";
import { deepseek } from "./deepseek.ts";
import { gemini } from "./gemini.ts";
import { groq } from "./groq.ts";
import { mistral } from "./mistral.ts";
import { azure, openai } from "./openai.ts";
import { openrouter } from "./openrouter.ts";
import { openAiError, type Provider } from "./provider.ts";

/** Its model thinks whatever it is told, as gpt-oss does. One named "…-no-tools" takes none. */
const ollama: Provider = {
  basePath: "/v1",
  env: { TRIPMATE_MODEL: "ollama:gpt-oss:20b" },
  endpoints: {
    "/v1/chat/completions": completions(function* ({ body: { model, tools } }) {
      if (tools && model.endsWith("-no-tools")) {
        yield openAiError(400, { message: `${model} does not support tools` });
      }
    }),
  },
};

const compatible: Provider = {
  basePath: "/v1",
  env: { TRIPMATE_MODEL: "compatible:stand-in" },
  endpoints: { "/v1/chat/completions": PLAIN },
};

export const PROVIDERS = {
  openai,
  anthropic,
  gemini,
  azure,
  openrouter,
  groq,
  deepseek,
  mistral,
  ollama,
  compatible,
};
export type ProviderName = keyof typeof PROVIDERS;
