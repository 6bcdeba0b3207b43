import { isSpanContextValid, trace } from "@opentelemetry/api";
import { destination, pino, stdTimeFunctions, type Logger } from "pino";
import { z } from "zod";
import { createRedactor } from "./secrets.ts";
import { readSettings, type Env } from "./settings.ts";

export type { Logger };

const LogSettings = z.object({
  TRIPMATE_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["debug", "info", "warn", "error", "silent"]))
    .default("info"),
});

/** Only these parts of an error are logged: clients attach requests and commands to the rest. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return String(error);
  return { type: error.name, message: error.message, stack: error.stack };
}

function traceIds(): object {
  const span = trace.getActiveSpan()?.spanContext();
  return span && isSpanContextValid(span) ? { trace_id: span.traceId, span_id: span.spanId } : {};
}

/** JSON lines on stderr, since stdout belongs to the CLI's results and to MCP's stdio transport. */
export function createLogger(env: Env): Logger {
  return pino(
    {
      level: readSettings(LogSettings, env).TRIPMATE_LOG_LEVEL,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      mixin: traceIds,
      serializers: { err: describeError },
      hooks: { streamWrite: createRedactor(env) },
    },
    destination({ fd: 2, sync: true }),
  );
}
