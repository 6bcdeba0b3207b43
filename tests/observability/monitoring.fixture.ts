import { z } from "zod";
import { readText, readYaml } from "./repository.fixture.ts";

const Alert = z.object({
  alert: z.string(),
  expr: z.string(),
  annotations: z.object({ summary: z.string(), runbook: z.string() }),
});

export const alerts = z
  .object({ groups: z.array(z.object({ rules: z.array(Alert) })) })
  .parse(readYaml("deploy/monitoring/alerts.yml"))
  .groups.flatMap(({ rules }) => rules);

const Panel = z.object({ targets: z.array(z.object({ expr: z.string() })).default([]) });

export const dashboardQueries = z
  .object({ panels: z.array(Panel) })
  .parse(JSON.parse(readText("deploy/monitoring/grafana/dashboards/tripmate.json")))
  .panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));

/** Each of our series in a query, with its label matchers. */
export const selectorsIn = (query: string): string[] =>
  query.match(/tripmate_\w+(\{[^}]*\})?/g) ?? [];
