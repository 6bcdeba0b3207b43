import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BUILT_CLI } from "../../harness/cli.ts";
import { runCli } from "../../harness/index.ts";
import { cpuMsOf, median, millisecondsOf, round, type BenchOptions } from "../measure.ts";
import { buildsOf } from "./builds.ts";
import { WHOLE_TRIP } from "./trips.ts";

/** With a new data folder, so Redis starts and the MCP servers are spawned each time. */
async function planOnce(program: string, isFirstEver: boolean) {
  const cwd = await mkdtemp(join(tmpdir(), "tripmate-bench-"));
  const emptyCache = isFirstEver && { NODE_COMPILE_CACHE: join(cwd, "compiled") };
  const options = { program, cwd, env: { TRIPMATE_DATA_DIR: cwd, ...emptyCache }, input: "" };
  const cpuBefore = cpuMsOf(process.pid);
  const ms = await millisecondsOf(async () => {
    const { code, stderr } = await runCli(["plan", WHOLE_TRIP, "--approve"], options);
    if (code !== 0) throw new Error(stderr);
  }).finally(() => rm(cwd, { recursive: true }));
  return { ms, cpuMs: cpuMsOf(process.pid) - cpuBefore };
}

/** `tripmate plan` in rules mode, from nothing to the approved plan. The builds take turns. */
export async function coldPlan({ runs = 7, against }: BenchOptions) {
  type Plan = Awaited<ReturnType<typeof planOnce>>;
  const usual = buildsOf(against);
  for (const { program } of usual) await planOnce(program, false);
  const firstEver = { name: "this_with_empty_compile_cache", program: BUILT_CLI };
  const builds = [...usual, firstEver].map((build) => ({ ...build, plans: [] as Plan[] }));
  for (let turn = 0; turn < runs; turn += 1) {
    for (const { name, program, plans } of builds) {
      plans.push(await planOnce(program, name === firstEver.name));
    }
  }
  const summarize = (plans: Plan[]) => ({
    ms: round(median(plans.map(({ ms }) => ms))),
    cpu_ms: round(median(plans.map(({ cpuMs }) => cpuMs))),
  });
  return Object.fromEntries(builds.map(({ name, plans }) => [name, summarize(plans)]));
}
