// What one entry of the operator's file comes to: a server, or the reason that it is off.
import { z } from "zod";
import type { Address, ServerOff, ServerSpec, ToolSwitches } from "../server-spec.ts";
import { AddressFields, addressOf } from "./address.ts";
import { cannotUse, EntryProblem, Variables, type Surroundings } from "./variables.ts";

export const DISABLED: ServerOff = { off: "it is disabled in TRIPMATE_MCP_CONFIG" };

const Flag = z.union([z.boolean(), z.stringbool()], { error: "must be true or false" }).optional();
const Names = z
  .array(z.string("must be text").trim(), { error: "must be a list of tools' names" })
  .optional();

const Power = z.object({ disabled: Flag, enabled: Flag, isActive: Flag });

const Entry = z.object({
  ...Power.shape,
  ...AddressFields.shape,
  disabledTools: Names,
  disabled_tools: Names,
  excludeTools: Names,
  enabledTools: Names,
  enabled_tools: Names,
  includeTools: Names,
  allowedTools: Names,
  tools: Names,
  sandboxEnabled: Flag,
});
type Entry = z.infer<typeof Entry>;

/** Fields that only describe a server. */
const LABEL = /^(\W|_|(name|title|description|comment|note|icon|gallery|version|source|id)s?$)/i;

const NOBODY_ASKED = "no tool waits for a person's approval";
const NO_SIGN_IN = "TripMate cannot sign in with OAuth, so give it a token in headers";
const WHY_IGNORED = new Map(
  Object.entries({
    alwaysAllow: NOBODY_ASKED,
    autoApprove: NOBODY_ASKED,
    trust: NOBODY_ASKED,
    auth: NO_SIGN_IN,
    oauth: NO_SIGN_IN,
    timeout: "TripMate's own timeouts apply",
  }),
);

const FIELDS_OF_OTHER_TRANSPORT = {
  stdio: ["headers"],
  http: ["args", "cwd", "env", "environment", "envFile"],
};

function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.infer<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  return cannotUse(`${issue?.path.join(".") || "it"} ${issue?.message ?? "is not valid"}`);
}

const Fields = z
  .record(z.string(), z.unknown(), { error: "must be an object" })
  .transform((fields) => Object.entries(fields).filter(([, value]) => value !== null))
  .transform((given) => Object.fromEntries(given));

const isEmpty = (value: unknown) => ['""', "[]", "{}"].includes(JSON.stringify(value));

function unhonouredIn(fields: Record<string, unknown>, { transport }: Address): string[] {
  const misplaced = FIELDS_OF_OTHER_TRANSPORT[transport === "stdio" ? "stdio" : "http"];
  return Object.entries(fields)
    .filter(([name]) => !Object.hasOwn(Entry.shape, name) || misplaced.includes(name))
    .filter(([name, value]) => !LABEL.test(name) && !isEmpty(value))
    .map(([name]) => [`"${name}" is ignored`, WHY_IGNORED.get(name)].filter(Boolean).join(": "));
}

function switchesOf(entry: Entry): ToolSwitches {
  const { enabledTools, enabled_tools, includeTools, allowedTools, tools } = entry;
  const only = [enabledTools, enabled_tools, includeTools, allowedTools, tools];
  const off = [entry.disabledTools, entry.disabled_tools, entry.excludeTools];
  return {
    only: only.filter((names) => names !== undefined),
    off: off.flatMap((names) => names ?? []),
  };
}

function serverOf(
  written: unknown,
  surroundings: Surroundings,
  builtIn: ServerSpec | ServerOff | undefined,
): ServerSpec | ServerOff {
  const fields = parse(Fields, written);
  const { disabled, enabled = true, isActive = true } = parse(Power, fields);
  if (disabled || !enabled || !isActive) return DISABLED;

  const entry = parse(Entry, fields);
  if (entry.sandboxEnabled) cannotUse("it has sandboxEnabled, and TripMate has no sandbox for it");
  const variables = new Variables(surroundings);
  const address = addressOf(entry, variables, surroundings);
  const server = address
    ? ({ origin: "configured", address, secrets: variables.secrets } as const)
    : (builtIn ?? cannotUse("it needs a command or a url"));
  if ("off" in server) return server;
  return {
    ...server,
    switches: switchesOf(entry),
    unhonoured: unhonouredIn(fields, server.address),
  };
}

/** An entry with no address adjusts `builtIn`, the default server of its name. */
export function readEntry(
  written: unknown,
  surroundings: Surroundings,
  builtIn: ServerSpec | ServerOff | undefined,
): ServerSpec | ServerOff {
  try {
    return serverOf(written, surroundings, builtIn);
  } catch (error) {
    if (!(error instanceof EntryProblem)) throw error;
    return { off: "its entry in TRIPMATE_MCP_CONFIG cannot be used", problem: error.message };
  }
}
