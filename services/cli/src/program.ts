import type { Env } from "@tripmate/platform";
import { Argument, Command, InvalidArgumentError } from "commander";
import {
  addApprovalCommands,
  addBrandingCommands,
  addKeyCommands,
  addPeopleCommands,
  addPolicyCommands,
  addSignInCommands,
  addRunCommands,
} from "./api-commands.ts";
import type { ChatOptions } from "./commands/chat.ts";
import type { McpOptions } from "./commands/mcp.ts";
import type { PlanOptions } from "./commands/plan.ts";
import type { UpOptions } from "./commands/up.ts";
import type { WorkbenchOptions } from "./commands/workbench.ts";
import { refuseBadEnvFile, type EnvFileProblem } from "./env-file.ts";
import { EXIT } from "./exit.ts";
import { packageVersion } from "./installation.ts";
import { addAgentCommands, addDoctorCommand, addQueueCommands } from "./operator-commands.ts";
import { isFileName, MCP_SERVERS, SERVICE_NAMES, SUPPLIERS, WORKBENCH } from "./registry.ts";
import { collect } from "./subcommand.ts";

const SERVABLE = ["all", ...SERVICE_NAMES];

function collectServable(value: string, earlier?: string[]): string[] {
  if (SERVABLE.includes(value) || isFileName(value)) return collect(value, earlier);
  throw new InvalidArgumentError(
    `Allowed choices are ${SERVABLE.join(", ")}. An agent's file is given as ./lounge-agent.mjs.`,
  );
}

/** Runs the command line and gives its exit code. A command's code is loaded only to run it. */
export async function runProgram(env: Env, envFileProblems: EnvFileProblem[]): Promise<number> {
  let exitCode: number = EXIT.ok;
  const program = new Command("tripmate")
    .description("Turns a travel request into a checked plan that a person has approved.")
    .version(packageVersion())
    .exitOverride()
    .hook("preAction", (_program, command) => {
      if (command.name() !== "doctor") refuseBadEnvFile(envFileProblems);
    });

  program
    .command("plan")
    .description("plan a trip, show the draft and ask for your decision")
    .argument("[text...]", 'the request, such as "5 days in Dubai from Delhi"')
    .option("--approve", "approve the draft without asking")
    .option("--json", "print the run as JSON, alone on stdout")
    .option("--resume <run>", "pick up a run that was left undecided")
    .option("--agent <file>", "add the agent in this file, for this command; repeatable", collect)
    .action(async (words: string[], options: PlanOptions) => {
      const { plan } = await import("./commands/plan.ts");
      exitCode = await plan(words.join(" "), options, env);
    });

  program
    .command("chat")
    .description("talk to the assistant; with a message, answer it and leave")
    .argument("[message...]", "what to ask")
    .option("--thread <id>", "go on with an earlier thread")
    .option(
      "--attach <file>",
      "attach a document, such as a PDF or a CSV file; repeatable",
      collect,
    )
    .action(async (words: string[], options: ChatOptions) => {
      const { chat } = await import("./commands/chat.ts");
      exitCode = await chat(words.join(" "), options, env);
    });

  program
    .command("up")
    .description("run the fleet on this machine, a process per service")
    .option("--scale <service=copies...>", "run more copies of a worker, such as hotel-agent=3")
    .option("--agent <file...>", "also run the agent in this file, such as ./lounge-agent.mjs")
    .action(async (options: UpOptions) => {
      const { up } = await import("./commands/up.ts");
      await up(options, env);
    });

  program
    .command("serve")
    .description("run the named services, and agents of your own, in this process")
    .argument("<service...>", `an agent's file, or one of ${SERVABLE.join(", ")}`, collectServable)
    .action(async (names: string[]) => {
      const { serve } = await import("./commands/serve.ts");
      await serve(names, env);
    });

  program
    .command("mcp")
    .description("serve one of TripMate's MCP servers over HTTP, at /mcp")
    .addArgument(
      new Argument("<server>", "what to serve").choices([...MCP_SERVERS, SUPPLIERS, WORKBENCH]),
    )
    .option("--port <port>", "the port; 0 picks a free one", "0")
    .option("--host <host>", "the address to listen on (default: TRIPMATE_HOST, or loopback)")
    .action(async (name: string, options: McpOptions) => {
      const { mcp } = await import("./commands/mcp.ts");
      exitCode = await mcp(name, options, env);
    });

  program
    .command("workbench")
    .description("manage the assistant's Python sandbox")
    .command("setup")
    .description("prepare its Python environment, and check that the sandbox starts")
    .option("--no-check", "only install, as when building a container image")
    .action(async (options: WorkbenchOptions) => {
      const { setUp } = await import("./commands/workbench.ts");
      await setUp(options, env);
    });

  addRunCommands(program, env, (code) => (exitCode = code));
  addApprovalCommands(program, env);
  addPeopleCommands(program, env);
  addPolicyCommands(program, env);
  addBrandingCommands(program, env);
  addSignInCommands(program, env);
  addKeyCommands(program, env);
  addQueueCommands(program, env);
  addAgentCommands(program, env);
  addDoctorCommand(program, { env, envFileProblems }, (code) => (exitCode = code));

  await program.parseAsync();
  return exitCode;
}
