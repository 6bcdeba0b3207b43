import { resolve } from "node:path";
import { loadEnvFile, refuseBadEnvFile } from "@tripmate/cli/env-file";
import { readModelSettings } from "@tripmate/models/settings";
import { Failure, SettingError } from "@tripmate/platform";
import { program } from "commander";
import { scoreGuardByModel, scoreGuardByRules } from "./guard.ts";
import { BadInput, readRows } from "./rows.ts";
import { summarize } from "./scores.ts";
import { scoreTrips } from "./trips.ts";

const MISSES_SHOWN = 8;

function describe(score: ReturnType<typeof summarize>[number]): string {
  const { label, count, total, share, lower_is_better, misses } = score;
  const figure = `${(share * 100).toFixed(1)}%`.padStart(6);
  const lines = misses.slice(0, MISSES_SHOWN).map(({ line }) => line);
  const more = misses.length > MISSES_SHOWN ? ", …" : "";
  const missed = lines.length > 0 ? `  missed lines ${lines.join(", ")}${more}` : "";
  const direction = lower_is_better ? " (lower is better)" : "";
  return `${label.padEnd(44)}${figure}  ${count}/${total}${direction}${missed}`;
}

async function evaluate(file: string, { json }: { json?: boolean }): Promise<void> {
  const { env } = process;
  refuseBadEnvFile(loadEnvFile(env));
  // npm runs scripts from the root, wherever the command was typed.
  const { guard, trips, feedback, skipped } = await readRows(resolve(env["INIT_CWD"] ?? ".", file));
  const model = readModelSettings(env, "supervisor_agent")?.name ?? null;

  const guardMarks = await (model ? scoreGuardByModel(guard, env) : scoreGuardByRules(guard));
  const scores = summarize([...guardMarks, ...(await scoreTrips([...trips, ...feedback], env))]);

  if (json) {
    console.log(
      JSON.stringify({ planner: model ? "model" : "rules", model, scores, skipped }, null, 2),
    );
  } else {
    console.log([`Planner: ${model ?? "rules"}`, ...scores.map(describe)].join("\n"));
    if (skipped > 0) console.log(`Rows skipped, with nothing to score: ${skipped}`);
  }
}

await program
  .name("npm run eval --")
  .description("Scores the guard, the reading of requests, the plans' checks and feedback")
  .argument("<file>", "JSON Lines; docs/evaluation.md gives the shapes")
  .option("--json", "print the scores and every miss as JSON")
  .action(evaluate)
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof BadInput || error instanceof SettingError || error instanceof Failure) {
      program.error(`error: ${error.message}`);
    }
    throw error;
  });
