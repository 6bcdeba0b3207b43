import { randomInt } from "node:crypto";
import { setting } from "@tripmate/platform";
import { InvalidArgumentError, program } from "commander";
import { runChaos, type ChaosReport } from "./chaos.ts";

interface Flags {
  runs: number;
  seed: number;
  limit: number;
  small?: boolean;
  json?: boolean;
}

const VIOLATIONS_SHOWN = 20;

const wholeNumber = (min: number, max: number) => (text: string) => {
  const { data, error } = setting.wholeNumber(min, max).safeParse(text);
  if (error) throw new InvalidArgumentError(`It ${error.issues[0]?.message ?? "is not valid"}.`);
  return data;
};

function describe({ seed, runs, seconds, faults, endings, counts, violations }: ChaosReport) {
  const section = (title: string, figures: Record<string, number>) => [
    title,
    ...Object.entries(figures).map(([name, count]) => `${String(count).padStart(8)}  ${name}`),
  ];
  return [
    `Seed ${seed}: ${runs} runs in ${seconds} s`,
    ...section("Faults", faults),
    ...section("Endings", endings),
    ...section("Counts", counts),
    violations.length === 0 ? "The audit passed" : `The audit failed: ${violations.length} found`,
    ...violations.slice(0, VIOLATIONS_SHOWN).map(({ rule, detail }) => `  ${rule}: ${detail}`),
  ].join("\n");
}

async function chaos({ runs, seed, limit, small, json }: Flags): Promise<void> {
  console.error(`Starting ${runs} runs with seed ${seed}`);
  let shown = 0;
  const onProgress = (ended: number) => {
    if (ended - shown >= runs / 10) console.error(`${(shown = ended)} of ${runs} have ended`);
  };
  const report = await runChaos({ runs, seed, limitSeconds: limit, small, onProgress });
  console.log(json ? JSON.stringify(report, null, 2) : describe(report));
  process.exitCode = report.violations.length === 0 ? 0 : 1;
}

await program
  .name("npm run chaos --")
  .description("Drives runs through a fleet of its own while breaking it, then audits them")
  .option("--runs <count>", "how many runs", wholeNumber(1, 20_000), 1000)
  .option("--seed <number>", "repeats an earlier schedule", wholeNumber(0, 1e9), randomInt(1e9))
  .option("--limit <seconds>", "what has not ended by then is lost", wholeNumber(1, 86_400), 1800)
  .option("--small", "fewer processes and shorter locks, as in the test suite")
  .option("--json", "print the report as JSON")
  .action(chaos)
  .parseAsync();
