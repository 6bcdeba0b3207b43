import { SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { calcPrice } from "@pydantic/genai-prices";
import { Failure } from "@tripmate/platform";
import type { ChatReply, ModelRequest } from "./chat.ts";
import type { ModelUsage } from "./model.ts";
import type { ModelSettings } from "./settings.ts";

/** From the price list that ships in the package. A model that you host has no price. */
function costOf(call: ChatReply, { provider, dialect, model, url }: ModelSettings): number | null {
  if (provider === "ollama") return null;
  const seller = dialect.seller ? { providerId: dialect.seller } : { providerApiUrl: url };
  const tokens = {
    input_tokens: call.inputTokens,
    cache_read_tokens: Math.min(call.cachedInputTokens, call.inputTokens),
    output_tokens: call.outputTokens,
  };
  return calcPrice(tokens, model, seller)?.total_price ?? null;
}

export function usageOf(call: ChatReply, settings: ModelSettings): ModelUsage {
  const { inputTokens, outputTokens } = call;
  return { model: settings.name, inputTokens, outputTokens, costUsd: costOf(call, settings) };
}

/** Runs a call in a span with OpenTelemetry's GenAI attributes, and none of its text. */
export function traced(
  settings: ModelSettings,
  request: ModelRequest,
  call: () => Promise<ChatReply>,
): Promise<ChatReply> {
  const { hostname, port, protocol } = new URL(settings.url);
  const attributes = {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": settings.dialect.spanName ?? settings.provider,
    "gen_ai.request.model": settings.model,
    "gen_ai.agent.name": settings.agent,
    "gen_ai.output.type": request.format ? "json" : "text",
    "server.address": hostname,
    "server.port": Number(port) || (protocol === "https:" ? 443 : 80),
  };
  const tracer = trace.getTracer("tripmate");
  const options = { kind: SpanKind.CLIENT, attributes };

  return tracer.startActiveSpan(`chat ${settings.model}`, options, async (span) => {
    try {
      const result = await call();
      span.setAttributes({
        "gen_ai.response.model": result.model ?? undefined,
        "gen_ai.response.finish_reasons": result.finishReason ? [result.finishReason] : undefined,
        "gen_ai.usage.input_tokens": result.inputTokens,
        "gen_ai.usage.output_tokens": result.outputTokens,
      });
      return result;
    } catch (error) {
      span.setAttribute("error.type", error instanceof Failure ? error.code : "aborted");
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}
