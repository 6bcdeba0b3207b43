import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "@tripmate/platform/ports";
import { pathWith } from "@tripmate/testing/conda";
import { z } from "zod";
import { inRepository } from "./repository.fixture.ts";

const Sample = z.object({
  metric: z.record(z.string(), z.string()),
  value: z.tuple([z.number(), z.string()]),
});
const Answer = z.object({ data: z.object({ result: z.array(Sample) }) });

/** A real Prometheus on loopback, with our alert rules. It scrapes the URLs and adds the labels. */
export async function startPrometheus(opsUrls: string[], labels: Record<string, string>) {
  const packages = ["prometheus"];
  const PATH = await pathWith({ name: "prometheus", packages, programs: packages });
  const cwd = await mkdtemp(join(tmpdir(), "tripmate-prometheus-"));
  const targets = opsUrls.map((url) => new URL(url).host);
  const settings = {
    global: { scrape_interval: "2s", evaluation_interval: "2s" },
    rule_files: [inRepository("deploy/monitoring/alerts.yml")],
    scrape_configs: [{ job_name: "tripmate", static_configs: [{ targets, labels }] }],
  };
  await writeFile(join(cwd, "prometheus.yml"), JSON.stringify(settings));
  const address = `127.0.0.1:${await freePort()}`;
  const server = spawn("prometheus", [`--web.listen-address=${address}`], {
    cwd,
    env: { PATH },
    stdio: "ignore",
  });
  const exited = once(server, "exit");

  return {
    /** Rejects if the query does not run. */
    async query(query: string) {
      const search = new URLSearchParams({ query }).toString();
      const response = await fetch(`http://${address}/api/v1/query?${search}`);
      if (!response.ok) throw new Error(`${query}: ${await response.text()}`);
      const { result } = Answer.parse(await response.json()).data;
      return result.map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }));
    },
    async close() {
      server.kill("SIGKILL");
      await exited;
      await rm(cwd, { recursive: true, force: true });
    },
  };
}
