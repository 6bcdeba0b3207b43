// The commands for whoever runs the fleet. Their code is loaded only to run them.
import type { Env } from "@tripmate/platform";
import type { Command } from "commander";
import type { JsonOption } from "./commands/options.ts";
import type { LimitOptions } from "./commands/queue-limits.ts";
import type { FailureOptions } from "./commands/queues.ts";
import type { EnvFileProblem } from "./env-file.ts";
import { pagedSubcommand, subcommand } from "./subcommand.ts";

export function addQueueCommands(program: Command, env: Env) {
  const group = program.command("queues").description("see, pause, limit and retry the queues");
  const load = () => import("./commands/queues.ts");

  group
    .command("show", { isDefault: true })
    .description("each queue's workers, backlog, failures and limits")
    .option("--json", "print JSON, alone on stdout")
    .action(async (options: JsonOption) => (await load()).show(options, env));
  for (const [action, description] of [
    ["pause", "stop every worker from taking its jobs; those in hand finish"],
    ["resume", "let workers take its jobs again"],
  ] as const) {
    subcommand(group, `${action} <queue>`, description).action(
      async (name: string, options: JsonOption) => (await load())[action](name, options, env),
    );
  }
  subcommand(group, "limit <queue>", "set limits that hold over all of its workers")
    .option("--concurrency <jobs>", "jobs at once, or none")
    .option("--rate <jobs/time>", "jobs started, such as 100/min or 5/10s, or none")
    .action(async (name: string, options: LimitOptions) =>
      (await load()).limit(name, options, env),
    );
  for (const command of [
    pagedSubcommand(
      group,
      "failures <queue>",
      "list the runs that failed at its step, newest first",
    ).action(async (name: string, options: FailureOptions) =>
      (await load()).failures(name, options, env),
    ),
    subcommand(group, "retry <queue>", "continue every run that failed at its step").action(
      async (name: string, options: FailureOptions) => (await load()).retry(name, options, env),
    ),
  ]) {
    command
      .option("--code <code>", "only those that failed with this code")
      .option("--tenant <name>", "only this tenant's")
      .option("--run-id <id>", "only this run");
  }
}

export function addAgentCommands(program: Command, env: Env) {
  const group = program.command("agents").description("list the agents, and remove an outside one");
  const load = () => import("./commands/agents.ts");

  group
    .command("list", { isDefault: true })
    .description("each agent's workers, and what an outside one has declared")
    .option("--json", "print JSON, alone on stdout")
    .action(async (options: JsonOption) => (await load()).list(options, env));
  subcommand(group, "remove <agent>", "take it from new runs, and let waiting ones go on").action(
    async (name: string, options: JsonOption) => (await load()).remove(name, options, env),
  );
}

export function addDoctorCommand(
  program: Command,
  { env, envFileProblems }: { env: Env; envFileProblems: EnvFileProblem[] },
  exitWith: (code: number) => void,
) {
  const description = "try the settings, Redis, each model and MCP server, and say what to fix";
  subcommand(program, "doctor", description).action(async (options: JsonOption) => {
    const { doctor } = await import("./commands/doctor.ts");
    exitWith(await doctor(options, env, envFileProblems));
  });
}
