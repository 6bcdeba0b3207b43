import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { collectDefaultMetrics, register } from "prom-client";
import { messageOf } from "./failure.ts";
import { SettingError } from "./settings.ts";

interface OpsOptions {
  readonly host: string;
  readonly port: number;
  /** Says why this process should get no traffic now, if there is a reason. */
  readonly whyNotReady: () => Promise<string | undefined>;
}

interface Reply {
  readonly status: number;
  readonly body: string;
  readonly type?: string;
}

/**
 * Node's standard metrics, less the percentiles of event-loop delay: sampling for them wakes an idle
 * process a hundred times a second. `nodejs_eventloop_lag_seconds` is taken at each scrape.
 */
function collectProcessMetrics(): void {
  if (register.getSingleMetric("process_cpu_seconds_total")) return;
  collectDefaultMetrics({ eventLoopMonitoringPrecision: 60_000 });
  for (const figure of ["min", "max", "mean", "stddev", "p50", "p90", "p99"]) {
    register.removeSingleMetric(`nodejs_eventloop_lag_${figure}_seconds`);
  }
}

/** Serves the probes and Prometheus's metrics, apart from the API and without a key. */
export async function serveOps({ host, port, whyNotReady }: OpsOptions) {
  collectProcessMetrics();

  async function replyTo(path: string | undefined): Promise<Reply> {
    switch (path) {
      case "/healthz":
        return { status: 200, body: "ok\n" };
      case "/readyz": {
        const reason = await whyNotReady();
        return reason ? { status: 503, body: `${reason}\n` } : { status: 200, body: "ready\n" };
      }
      case "/metrics":
        return { status: 200, body: await register.metrics(), type: register.contentType };
      default:
        return { status: 404, body: "Try /healthz, /readyz or /metrics\n" };
    }
  }

  const server = createServer((request, response) => {
    void replyTo(request.url?.split("?")[0])
      .catch((): Reply => ({ status: 503, body: "A metric could not be collected\n" }))
      .then(({ status, body, type = "text/plain" }) => {
        response.writeHead(status, { "content-type": type }).end(body);
      });
  });
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new SettingError("TRIPMATE_OPS_PORT", messageOf(error));
  });

  return {
    port: (server.address() as AddressInfo).port,
    close: () => server.close().closeAllConnections(),
  };
}
