import { defineTool, type Tool } from "@tripmate/mcp-host";
import { ByteLimit } from "@tripmate/platform/byte-limit";
import { readSettings, setting, type Env } from "@tripmate/platform/settings";
import { z } from "zod";
import { pngContent, PNG_SIGNATURE } from "./png.ts";

const OPENAI_URL = "https://api.openai.com/v1";
const TIMEOUT_MS = 120_000;
const MOST_MEGABYTES = 10;
const LONGEST_PROMPT = 4000;
const LONGEST_REFUSAL = 300;
/** MCP clients refuse a stdio message of 10 MB. */
const LONGEST_BASE64 = 8_000_000;

const Settings = z.object({
  TRIPMATE_OFFLINE: setting.flag,
  TRIPMATE_IMAGE_MODEL: z.string().default("gpt-image-2.6-flare"),
  TRIPMATE_IMAGE_URL: setting.httpUrl.optional(),
  TRIPMATE_IMAGE_API_KEY: setting.apiKey.optional(),
  OPENAI_API_KEY: setting.apiKey.optional(),
});

const Png = z.base64().max(LONGEST_BASE64).startsWith(PNG_SIGNATURE);
const Generated = z.object({ data: z.tuple([z.object({ b64_json: Png })], z.unknown()) });
const Refusal = z.object({ error: z.object({ message: z.string() }) });

interface ImageService {
  url: string;
  model: string;
  key: string | undefined;
}

function describeRefusal(status: number, body: unknown): string {
  // OpenAI's message about a wrong key quotes a part of it.
  if (status === 401) return "The image service refused the API key (HTTP 401).";
  const reason = Refusal.safeParse(body).data?.error.message.slice(0, LONGEST_REFUSAL);
  return `The image service made no picture (HTTP ${status}). ${reason ?? ""}`.trim();
}

/** Never retries, since each picture is paid for. */
async function generate(
  { url, model, key }: ImageService,
  prompt: string,
  signal: AbortSignal,
): Promise<string> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(`${url}/images/generations`, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({
      model,
      prompt,
      size: "1024x1024",
      quality: "low",
      output_format: "png",
    }),
    signal: AbortSignal.any([signal, timeout]),
  }).catch((cause: unknown) => {
    const problem = timeout.aborted ? "did not answer in time" : "could not be reached";
    throw new Error(`The image service ${problem}.`, { cause });
  });

  const limited = new ByteLimit(MOST_MEGABYTES).apply(response);
  const body: unknown = await limited.json().catch(() => undefined);
  if (body === undefined && timeout.aborted) {
    throw new Error("The image service did not answer in time.");
  }
  if (!response.ok) throw new Error(describeRefusal(response.status, body));
  const generated = Generated.safeParse(body);
  if (!generated.success) throw new Error("The image service's reply held no PNG of up to 6 MB.");
  return generated.data.data[0].b64_json;
}

/** The tool, or why it could not work. */
export function imageTool(env: Env): Tool | { off: string } {
  const settings = readSettings(Settings, env);
  const key = settings.TRIPMATE_IMAGE_API_KEY ?? settings.OPENAI_API_KEY;
  const url = settings.TRIPMATE_IMAGE_URL;
  if (!url && settings.TRIPMATE_OFFLINE) return { off: "TRIPMATE_OFFLINE is set." };
  if (!url && !key) return { off: "Set OPENAI_API_KEY or TRIPMATE_IMAGE_URL." };
  const service = { url: url ?? OPENAI_URL, model: settings.TRIPMATE_IMAGE_MODEL, key };

  return defineTool({
    description: "Make a picture from a description and show it to the user. Not for charts.",
    input: z.object({ prompt: z.string().trim().min(1).max(LONGEST_PROMPT) }),
    async call({ prompt }, { signal }) {
      const png = await generate(service, prompt, signal);
      return { content: [{ type: "text", text: "The picture was made." }, pngContent(png)] };
    },
  });
}
