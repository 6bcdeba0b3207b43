import { inspect, parseArgs } from "node:util";
import { z } from "zod";
import { cluster } from "./fleet/cluster.ts";
import { coldPlan } from "./fleet/cold-plan.ts";
import { archive } from "./archive/index.ts";
import { search } from "./archive/search.ts";
import { footprint } from "./fleet/footprint.ts";
import { latency } from "./fleet/latency.ts";
import { parked } from "./fleet/parked.ts";
import { scaling } from "./fleet/scaling.ts";
import { soak } from "./fleet/soak.ts";
import { submit } from "./fleet/submit.ts";
import type { BenchOptions } from "./measure.ts";
import { orchestration } from "./orchestration/index.ts";
import { planning } from "./planning.ts";

type Benchmark = (options: BenchOptions) => Promise<object>;
const BENCHMARKS: Record<string, Benchmark> = {
  orchestration,
  planning,
  latency,
  scaling,
  submit,
  parked,
  archive,
  search,
  footprint,
  "cold-plan": coldPlan,
  soak,
  cluster,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    json: { type: "boolean" },
    runs: { type: "string" },
    "step-ms": { type: "string" },
    against: { type: "string" },
  },
});
const Count = z.coerce.number().int().positive().optional();
const options = z
  .object({ runs: Count, stepMs: Count, against: z.string().optional() })
  .safeParse({ runs: values.runs, stepMs: values["step-ms"], against: values.against });
const chosen = Object.entries(BENCHMARKS).filter(
  ([name]) => positionals.length === 0 || positionals.includes(name),
);
if (!options.success || chosen.length < positionals.length) {
  const names = Object.keys(BENCHMARKS).join("|");
  console.error(
    `Usage: npm run bench -- [${names}]… [--runs N] [--step-ms N] [--against FOLDER] [--json]`,
  );
  process.exit(2);
}

const results: Record<string, object> = {};
for (const [name, benchmark] of chosen) {
  console.error(`Measuring ${name} on Node ${process.versions.node}…`);
  results[name] = await benchmark(options.data);
  if (!values.json) console.log(inspect(results[name], { depth: null, breakLength: 100 }));
}
if (values.json) {
  console.log(JSON.stringify(chosen.length === 1 ? Object.values(results)[0] : results));
}
