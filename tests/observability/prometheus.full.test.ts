import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { programFromDebian } from "@tripmate/testing/debian";
import { startModel } from "@tripmate/testing/model";
import { startReceiver } from "@tripmate/testing/receiver";
import { startTavily } from "@tripmate/testing/tavily";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { render } from "../deploy/helm.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { alerts, dashboardQueries, selectorsIn } from "./monitoring.fixture.ts";
import { startPrometheus } from "./prometheus.fixture.ts";
import { inRepository } from "./repository.fixture.ts";

const INSTALL_MS = 600_000;
const TRIP = "Plan a 3-day trip to Lisbon from Madrid";
/** What the chart's PodMonitor adds for the release that `render` makes. */
const RELEASE = { namespace: "travel", app_kubernetes_io_instance: "blue" };

test(
  "promtool accepts the settings, and the rules pass their tests",
  { timeout: INSTALL_MS },
  async () => {
    const promtool = await programFromDebian("promtool", "prometheus");
    const cwd = inRepository("deploy/monitoring");
    const run = async (...args) => (await promisify(execFile)(promtool, args, { cwd })).stdout;
    expect(await run("check", "config", "prometheus.yml")).toContain(
      `${alerts.length} rules found`,
    );
    expect(await run("test", "rules", "alerts.test.yml")).toContain("SUCCESS");
  },
);

describe("a Prometheus that scrapes a fleet", () => {
  let model, receiver, tavily, fleet, prometheus, scalers;

  const until = (check) => vi.waitFor(check, { timeout: 90_000, interval: 500 });
  const valuesOf = async (query) => (await prometheus.query(query)).map(({ value }) => value);
  const reaches = (query, ...values) =>
    until(async () => expect(await valuesOf(query), query).toEqual(values));

  async function expectAnswers(queries) {
    expect(queries.length).toBeGreaterThan(0);
    for (const query of queries) expect(await valuesOf(query), query).not.toEqual([]);
  }

  beforeAll(async () => {
    const { ScaledObject } = await render();
    scalers = Object.fromEntries(
      Object.entries(ScaledObject).map(([name, { spec }]) => [
        name,
        spec.triggers[0].metadata.query,
      ]),
    );
    [model, receiver, tavily] = await Promise.all([
      startModel({ handler: tripModel }),
      startReceiver(),
      startTavily(),
    ]);
    fleet = await startFleet({
      replicas: { gateway: 2, "final-agent": 1 },
      mcp: "http",
      env: {
        ...model.env,
        ...tavily.env,
        TAVILY_API_KEY: "a-key-that-is-refused",
        TRIPMATE_WEBHOOK_ALLOW: receiver.host,
      },
    });
    const services = fleet.processes.filter(({ names }) => !names[0].startsWith("mcp-"));
    const opsUrls = services.map(({ opsUrl }) => opsUrl);
    prometheus = await startPrometheus(opsUrls, RELEASE);
    await reaches("sum(up)", services.length);
  }, INSTALL_MS);

  afterAll(async () => {
    await prometheus?.close();
    await fleet?.close();
    await Promise.all([model, receiver, tavily].map((each) => each?.close()));
  });

  test("has every series of the alerts and the scalers before any traffic", async () => {
    await until(() => expectAnswers(alerts.flatMap(({ expr }) => selectorsIn(expr))));
    for (const query of Object.values(scalers)) await reaches(query, 0);
  });

  test("counts what a run did", async () => {
    const callback_url = receiver.on("/gone", () => ({ status: 410 }));
    const { id } = await fleet.client.submit({ query: TRIP, callback_url });
    const { approval } = await fleet.client.wait(id);
    await reaches("max(tripmate_approvals_pending)", 1);
    await expectAnswers(["tripmate_approval_oldest_age_seconds > 0"]);
    await fleet.client.decide(approval.id, { action: "approve" });
    const { usage } = await fleet.client.wait(id);

    await reaches('sum(tripmate_runs_ended_total{status="completed"})', 1);
    await reaches('sum(tripmate_model_tokens_total{type="input"})', usage.input_tokens);
    await reaches('sum(tripmate_step_duration_seconds_count{queue="final-agent"})', 1);
    await reaches('sum(tripmate_tool_results_total{server="tavily",result="error"})', 1);
    await reaches('ALERTS{alertname="TripMateWebhooksGivenUp",alertstate="firing"}', 1);
  });

  test("answers every query of the dashboard and runs every alert's", async () => {
    const queries = dashboardQueries.map((query) => query.replaceAll("$__rate_interval", "5m"));
    await until(() => expectAnswers([...queries.flatMap(selectorsIn), ...queries]));
    for (const { expr } of alerts) await expect(prometheus.query(expr)).resolves.toBeDefined();
  });

  test("gives a scaler the backlog of a queue with no worker, once for two gateways", async () => {
    await fleet.service("final-agent").stop();
    const { id } = await fleet.client.submit({ query: TRIP });
    await fleet.client.decide((await fleet.client.wait(id)).approval.id, { action: "approve" });
    await reaches(scalers["final-agent"], 1);
    await reaches('ALERTS{alertname="TripMateQueueHasNoWorker",queue="final-agent"}', 1);
  });

  test("sees no false zero while Redis is down", async () => {
    await fleet.redis.kill();
    await reaches("max(tripmate_redis_up)", 0);
    await reaches(scalers["final-agent"]);
    await reaches("tripmate_approvals_pending");
    await reaches('ALERTS{alertname="TripMateRedisDown"}', 1);
  });
});
