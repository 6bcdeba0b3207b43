import { randomInt } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { setting } from "@tripmate/platform";
import { InvalidArgumentError, program } from "commander";
import { runChaos, type ChaosReport } from "./chaos.ts";

interface Flags {
  runs: number;
  seed: number;
  limit: number;
  callers: number;
  gap: number;
  history?: string;
  small?: boolean;
  cluster?: boolean;
  archive?: boolean;
  verbose?: boolean;
  json?: boolean;
}

const VIOLATIONS_SHOWN = 20;

const wholeNumber = (min: number, max: number) => (text: string) => {
  const { data, error } = setting.wholeNumber(min, max).safeParse(text);
  if (error) throw new InvalidArgumentError(`It ${error.issues[0]?.message ?? "is not valid"}.`);
  return data;
};

function section(title: string, figures: Record<string, number>): string[] {
  const lines = Object.entries(figures).map(
    ([name, count]) => `${String(count).padStart(8)}  ${name}`,
  );
  return lines.length > 0 ? [title, ...lines] : [];
}

function describe(report: ChaosReport) {
  const { seed, runs, seconds, faults, endings, counts, lostWrites, countedApart, violations } =
    report;
  return [
    `Seed ${seed}: ${runs} runs in ${seconds} s`,
    ...section("Faults", faults),
    ...section("Endings", endings),
    ...section("Counts", counts),
    ...section("Writes that failovers lost", lostWrites),
    ...section("Promises that this broke, which are counted apart", countedApart),
    violations.length === 0 ? "The audit passed" : `The audit failed: ${violations.length} found`,
    ...violations.slice(0, VIOLATIONS_SHOWN).map(({ rule, detail }) => `  ${rule}: ${detail}`),
  ].join("\n");
}

async function chaos({ limit, gap, history, verbose, json, ...options }: Flags): Promise<void> {
  const { runs, seed } = options;
  console.error(`Starting ${runs} runs with seed ${seed}`);
  let shown = 0;
  const onProgress = (ended: number) => {
    if (ended - shown >= runs / 20) console.error(`${(shown = ended)} of ${runs} have ended`);
  };
  const onTrouble = verbose ? (line: object) => console.error(JSON.stringify(line)) : undefined;
  const onHistory = history ? (all: object) => writeFile(history, JSON.stringify(all)) : undefined;
  const report = await runChaos({
    ...options,
    limitSeconds: limit,
    gapSeconds: gap,
    onHistory,
    onProgress,
    onTrouble,
  });
  console.log(json ? JSON.stringify(report, null, 2) : describe(report));
  process.exitCode = report.violations.length === 0 ? 0 : 1;
}

await program
  .name("npm run chaos --")
  .description("Drives runs through a fleet of its own while breaking it, then audits them")
  .option("--runs <count>", "how many runs", wholeNumber(1, 20_000), 1000)
  .option("--seed <number>", "repeats an earlier schedule", wholeNumber(0, 1e9), randomInt(1e9))
  .option("--limit <seconds>", "what has not ended by then is lost", wholeNumber(1, 86_400), 1800)
  .option("--callers <count>", "the most callers at any moment", wholeNumber(1, 2000), 150)
  .option("--gap <seconds>", "the mean time between two blows", wholeNumber(1, 600), 3)
  .option("--cluster", "three masters with a replica each, and failovers")
  .option("--archive", "a PostgreSQL archive, and its outages")
  .option("--small", "fewer processes and shorter locks, as in the test suite")
  .option("--verbose", "print the fleet's warnings and errors as they come")
  .option("--history <file>", "save all that the audit is told, as JSON")
  .option("--json", "print the report as JSON")
  .action(chaos)
  .parseAsync();
