import {
  context,
  createContextKey,
  isSpanContextValid,
  trace,
  type Context,
} from "@opentelemetry/api";
import { destination, pino, stdTimeFunctions, type Logger } from "pino";
import { z } from "zod";
import { createRedactor } from "./secrets.ts";
import { readSettings, type Env } from "./settings.ts";
import { inSourceTerms } from "./source-stack.ts";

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
  return { type: error.name, message: error.message, stack: inSourceTerms(error.stack ?? "") };
}

const LOG_FIELDS = createContextKey("tripmate log fields");

/** A context in which every line, from any logger, has these fields. */
export function withLogFields(parent: Context, fields: Record<string, string>): Context {
  return parent.setValue(LOG_FIELDS, fields);
}

function contextFields(): object {
  const fields = context.active().getValue(LOG_FIELDS) as object | undefined;
  const span = trace.getActiveSpan()?.spanContext();
  const traced = span && isSpanContextValid(span);
  return { ...fields, ...(traced && { trace_id: span.traceId, span_id: span.spanId }) };
}

/** JSON lines on stderr, since stdout belongs to the CLI's results and to MCP's stdio transport. */
export function createLogger(env: Env): Logger {
  return pino(
    {
      level: readSettings(LogSettings, env).TRIPMATE_LOG_LEVEL,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      mixin: contextFields,
      serializers: { err: describeError },
      hooks: { streamWrite: createRedactor(env) },
    },
    destination({ fd: 2, sync: true }),
  );
}
