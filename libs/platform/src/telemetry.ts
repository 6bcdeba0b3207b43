import { context, propagation } from "@opentelemetry/api";
import { z } from "zod";
import { readSettings, setting, type Env } from "./settings.ts";

export const TelemetrySettings = z.object({
  OTEL_EXPORTER_OTLP_ENDPOINT: setting.httpUrl.optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: setting.httpUrl.optional(),
  OTEL_EXPORTER_OTLP_PROTOCOL: z.string().optional(),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: z.string().optional(),
  OTEL_SERVICE_NAME: z.string().optional(),
});

/** Carries a caller's trace id into runs and log lines, without making or exporting a span. */
async function propagateOnly(): Promise<void> {
  const { AsyncLocalStorageContextManager } = await import("@opentelemetry/context-async-hooks");
  const { W3CTraceContextPropagator } = await import("@opentelemetry/core");
  context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  propagation.setGlobalPropagator(new W3CTraceContextPropagator());
}

/**
 * Exports traces if an OTLP endpoint is set; otherwise the SDK is never loaded. The SDK reads the
 * standard variables from `process.env` itself. Returns the function that flushes and stops it.
 */
export async function startTelemetry(serviceName: string, env: Env): Promise<() => Promise<void>> {
  const settings = readSettings(TelemetrySettings, env);
  if (!settings.OTEL_EXPORTER_OTLP_ENDPOINT && !settings.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) {
    await propagateOnly();
    return () => Promise.resolve();
  }

  const { NodeSDK, resources } = await import("@opentelemetry/sdk-node");
  const { OTLPTraceExporter } = await import("@opentelemetry/exporter-trace-otlp-http");
  const protocol =
    settings.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? settings.OTEL_EXPORTER_OTLP_PROTOCOL;
  const sdk = new NodeSDK({
    serviceName: settings.OTEL_SERVICE_NAME ?? serviceName,
    ...(protocol ? {} : { traceExporter: new OTLPTraceExporter() }),
    // Not the process detector: it records the command line, which may hold a request's text.
    resourceDetectors: [resources.envDetector, resources.hostDetector],
    metricReaders: [],
    logRecordProcessors: [],
  });
  sdk.start();
  return () => sdk.shutdown();
}
