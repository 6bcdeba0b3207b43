// The commands that manage a tenant's runs, people, keys, policy and branding.
// Each loads its code only to run.
import type { Env } from "@tripmate/platform";
import type { Command } from "commander";
import type { DecideOptions, InboxOptions } from "./commands/approvals.ts";
import type { BrandingOptions } from "./commands/branding.ts";
import type { KeyOptions, TenantOptions } from "./commands/keys.ts";
import type { JsonOption, ListOptions, PeriodOptions } from "./commands/options.ts";
import type { PolicyOptions } from "./commands/policy.ts";
import type { ExportOptions } from "./commands/runs.ts";
import type { SignInOptions } from "./commands/sign-in.ts";
import type { Session } from "./fleet/client.ts";
import { collect, pagedSubcommand, subcommand } from "./subcommand.ts";

const DECISIONS = [
  ["approve", "deliver the draft as it is"],
  ["amend", "apply feedback to what was found, and deliver"],
  ["revise", "run the agents that feedback affects, for a new draft"],
  ["reject", "end the run"],
] as const;

const withPeriod = (command: Command) =>
  command
    .option("--created-after <date>", "only runs from this date or instant on")
    .option("--created-before <date>", "only runs before this date or instant");

const listing = (group: Command, description: string) =>
  withPeriod(pagedSubcommand(group, "list", description))
    .option("-q, --search <words...>", "only those that have all of these words")
    .option("--requester <id>", "only this person's")
    .option("--metadata <key:value>", "only those with this metadata; repeatable", collect)
    .option("--format <format>", "csv prints every page, as a file for a spreadsheet")
    .option("--status <status>", "only those with this status")
    .option("--external-id <id>", "only those submitted with this external id");

/** Gives a way to run a module's commands against the fleet. */
function onFleet<Module>(env: Env, load: () => Promise<Module>) {
  return async <Result>(act: (commands: Module, session: Session) => Promise<Result>) => {
    const [commands, { withFleet }] = await Promise.all([load(), import("./fleet/client.ts")]);
    return withFleet(env, (session) => act(commands, session));
  };
}

export function addRunCommands(program: Command, env: Env, exitWith: (code: number) => void) {
  const group = program.command("runs").description("list, follow, answer, export and stop runs");
  const run = onFleet(env, () => import("./commands/runs.ts"));

  listing(group, "list runs, newest first").action((options: ListOptions) =>
    run((runs, session) => runs.list(session, options)),
  );
  subcommand(group, "watch <run>", "print a run's events until it ends").action(
    async (id: string, options: JsonOption) =>
      exitWith(await run((runs, session) => runs.watch(session, id, options))),
  );
  subcommand(group, "plan <run>", "print the draft or the final plan")
    .alias("export")
    .option("--format <format>", "md, json, html or ics (default: md)")
    .option("--start-date <date>", "day 1, for the calendar of a plan without dates")
    .action((id: string, options: ExportOptions) =>
      run((runs, session) => runs.exportPlan(session, id, options)),
    );
  subcommand(
    group,
    "answer <run> <text...>",
    "answer a run's question, in words or by number",
  ).action((id: string, words: string[], options: JsonOption) =>
    run((runs, session) => runs.answer(session, id, words.join(" "), options)),
  );
  for (const [name, action, description] of [
    ["show", "show", "show a run's status, steps, usage and open question"],
    ["cancel", "cancel", "stop a run"],
    ["retry", "retry", "continue a failed run at its failed step"],
    ["share", "share", "print a read-only link to the final plan, making one if it has none"],
    ["link", "link", "print that link, if there is one"],
    ["unshare", "unshare", "withdraw that link"],
    ["delete", "remove", "delete a run and all of its text"],
  ] as const) {
    subcommand(group, `${name} <run>`, description).action((id: string, options: JsonOption) =>
      run((runs, session) => runs[action](session, id, options)),
    );
  }
}

export function addApprovalCommands(program: Command, env: Env) {
  const group = program.command("approvals").description("read and decide on drafts");
  const run = onFleet(env, () => import("./commands/approvals.ts"));

  listing(group, "list approvals, by default the pending ones")
    .option("--approver <name>", "only those that name this approver")
    .option("--checks <outcome>", "only those whose checks passed, or failed")
    .option("--scope <scope>", "any: also those that a later approval has followed")
    .action((options: InboxOptions) => run((inbox, session) => inbox.list(session, options)));
  subcommand(group, "show <approval>", "show a draft and its audit trail").action(
    (id: string, options: JsonOption) => run((inbox, session) => inbox.show(session, id, options)),
  );
  subcommand(
    group,
    "reassign <approval> <approvers...>",
    "give it to others, ending its links",
  ).action((id: string, approvers: string[], options: JsonOption) =>
    run((inbox, session) => inbox.reassign(session, id, approvers, options)),
  );
  for (const [action, description] of DECISIONS) {
    subcommand(group, `${action} <approval>`, description)
      .option("--feedback <text>", "what to change; on approve and reject, the reason")
      .option("--actor <name>", "who decided (default: the key's name)")
      .action((id: string, options: DecideOptions) =>
        run((inbox, session) => inbox.decide(session, id, action, options)),
      );
  }
}

export function addPeopleCommands(program: Command, env: Env) {
  const run = onFleet(env, () => import("./commands/people.ts"));

  withPeriod(subcommand(program, "report", "show spend and CO2e by month and by requester")).action(
    (options: PeriodOptions & JsonOption) =>
      run((people, session) => people.report(session, options)),
  );
  const group = program.command("requesters").description("erase a person");
  subcommand(group, "erase <id>", "delete all of a person's runs, stopping the live ones").action(
    (id: string, options: JsonOption) =>
      run((people, session) => people.erase(session, id, options)),
  );
}

export function addKeyCommands(program: Command, env: Env) {
  const group = program.command("keys").description("manage API keys");
  const load = () => import("./commands/keys.ts");
  const ofTenant = (usage: string, description: string) =>
    subcommand(group, usage, description).requiredOption("--tenant <tenant>", "whose keys");

  ofTenant("create", "make a key and print it, once")
    .requiredOption("--role <role>", "submitter, approver, admin or operator")
    .requiredOption("--name <name>", "who or what holds the key")
    .action(async (options: KeyOptions) => (await load()).createKey(options, env));
  ofTenant("list", "list a tenant's keys").action(async (options: TenantOptions) =>
    (await load()).listKeys(options, env),
  );
  ofTenant("revoke <id>", "revoke a key").action(async (id: string, options: TenantOptions) =>
    (await load()).revokeKey(id, options, env),
  );
}

export function addPolicyCommands(program: Command, env: Env) {
  const group = program.command("policy").description("show, set and remove the travel policy");
  const load = () => import("./commands/policy.ts");
  const ofTenant = (usage: string, description: string) =>
    subcommand(group, usage, description).option("--tenant <tenant>", "another's, for operators");

  ofTenant("show", "print it as JSON that `set` takes back").action(
    async (options: PolicyOptions) => (await load()).show(options, env),
  );
  ofTenant("set <file>", "replace it with a JSON file, or with stdin for -").action(
    async (file: string, options: PolicyOptions) => (await load()).set(file, options, env),
  );
  ofTenant("remove", "plan new trips without one").action(async (options: PolicyOptions) =>
    (await load()).remove(options, env),
  );
}

export function addBrandingCommands(program: Command, env: Env) {
  const group = program.command("branding").description("the name, colour and logo on plans");
  const run = onFleet(env, () => import("./commands/branding.ts"));
  const ofTenant = (action: "show" | "set" | "remove", description: string) =>
    subcommand(group, action, description)
      .option("--tenant <tenant>", "another's, for operators")
      .action((options: BrandingOptions) =>
        run((branding, session) => branding[action](session, options)),
      );

  ofTenant("show", "print them");
  ofTenant("set", 'change those that are given; "" removes one')
    .option("--name <name>", "up to 80 characters")
    .option("--colour <colour>", 'such as "#0b6873" or teal')
    .option("--color <colour>", "the same")
    .option("--logo <file>", "a PNG, JPEG, GIF or WebP picture of up to 0.5 MB");
  ofTenant("remove", "make plans plain again");
}

export function addSignInCommands(program: Command, env: Env) {
  const group = program.command("sign-in").description("require sign-in for deciding");
  const run = onFleet(env, () => import("./commands/sign-in.ts"));
  for (const [name, required, description] of [
    ["show", undefined, "say whether it is set up, and whether it is required"],
    ["require", true, "let only people who are signed in decide"],
    ["optional", false, "let keys and links decide too"],
  ] as const) {
    subcommand(group, name, description)
      .option("--tenant <tenant>", "another's, for operators")
      .action((options: SignInOptions) =>
        run((signIn, session) => signIn.rule(session, options, required)),
      );
  }
}
