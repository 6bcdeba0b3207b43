import { SERVICE_NAMES } from "@tripmate/cli/registry";
import { expect, test } from "vitest";
import { alerts, dashboardQueries, selectorsIn } from "./monitoring.fixture.ts";
import { readText, readYaml } from "./repository.fixture.ts";

const guide = readText("docs/monitoring.md");
const names = alerts.map(({ alert }) => alert);

test("every alert points at its own runbook entry, and no entry is left over", () => {
  const entries = [...guide.matchAll(/^### (TripMate\w+)\n\n[^#\n]/gm)].map(([, name]) => name);
  expect(entries).toEqual(names);
  for (const { alert, annotations } of alerts) {
    expect(annotations.runbook).toBe(`docs/monitoring.md#${alert.toLowerCase()}`);
  }
});

test("every alert has a rule test in which it fires and one in which it does not", () => {
  const { tests } = readYaml("deploy/monitoring/alerts.test.yml");
  const cases = tests.flatMap(({ alert_rule_test }) => alert_rule_test);
  for (const fires of [true, false]) {
    const covered = cases.filter(({ exp_alerts }) => Boolean(exp_alerts?.length) === fires);
    expect(new Set(covered.map(({ alertname }) => alertname))).toEqual(new Set(names));
  }
});

test("every series that is queried is explained", () => {
  const queries = [...dashboardQueries, ...alerts.map(({ expr }) => expr)];
  for (const selector of queries.flatMap(selectorsIn)) {
    expect(guide).toContain(`\`${selector.replace(/(_bucket|_count)?(\{.*)?$/, "")}\``);
  }
});

test("Prometheus looks for every service", () => {
  const [job] = readYaml("deploy/monitoring/prometheus.yml").scrape_configs;
  expect(job.dns_sd_configs[0].names).toEqual([...SERVICE_NAMES, "outside-agent"]);
});
