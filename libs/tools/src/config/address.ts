// Where an entry's server is, in each of the spellings that MCP clients use.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parse as parseEnvFile } from "dotenv";
import { z } from "zod";
import type { Address, HttpAddress, StdioAddress } from "../server-spec.ts";
import { cannotUse, type Surroundings, type Variables } from "./variables.ts";

const WORD = /"([^"]*)"|'([^']*)'|\S+/g;

const HEADER_VALUE = /^[\t -~\xa0-\xff]*$/;

const Text = z.union([z.string(), z.number(), z.boolean()], { error: "must be text" });
const Values = z.record(z.string(), Text.nullable(), { error: "must be an object" }).optional();
const Url = z.string("must be text").trim().optional();

const Transport = z
  .string("must be text")
  .toLowerCase()
  .transform((name) => name.replace(/^streamable[-_]?/, ""))
  .transform((name) => ({ local: "stdio", remote: "http" })[name] ?? name)
  .pipe(z.enum(["stdio", "http", "sse"], { error: "must be stdio, http or sse" }))
  .optional();

export const AddressFields = z.object({
  type: Transport,
  transport: Transport,
  transportType: Transport,
  command: z.union([z.string().trim(), z.array(z.string())], { error: "must be text" }).optional(),
  args: z.array(Text, { error: "must be a list" }).default([]),
  env: Values,
  environment: Values,
  envFile: z.string("must be text").optional(),
  cwd: z.string("must be text").optional(),
  url: Url,
  serverUrl: Url,
  httpUrl: Url,
  headers: Values,
});
type AddressFields = z.infer<typeof AddressFields>;

function expandAll(values: z.infer<typeof Values>, variables: Variables): Record<string, string> {
  const given = Object.entries(values ?? {}).filter(([, value]) => value !== null);
  return Object.fromEntries(given.map(([name, value]) => [name, variables.expand(String(value))]));
}

/** Cursor takes a whole command line as the command. A path may have spaces too. */
function wordsOf(command: string | string[], isProgram: (path: string) => boolean): string[] {
  if (Array.isArray(command)) return command;
  if (!/\s/.test(command) || isProgram(command)) return [command];
  return [...command.matchAll(WORD)].map(([word, double, single]) => double ?? single ?? word);
}

/** A relative folder starts from the workspace or, if it is not there, from the file. */
function folderOf({ cwd }: AddressFields, variables: Variables, around: Surroundings) {
  const { workspace, folder } = around;
  if (!cwd) return workspace === folder ? undefined : workspace;
  const path = variables.expandPath(cwd);
  const found = [workspace, folder].map((start) => resolve(start, path)).find(existsSync);
  return found ?? cannotUse(`its folder ${resolve(workspace, path)} does not exist`);
}

function stdioAddress(
  entry: AddressFields,
  variables: Variables,
  around: Surroundings,
): StdioAddress {
  const cwd = folderOf(entry, variables, around);
  const isProgram = (path: string) => existsSync(resolve(cwd ?? "", variables.expandPath(path)));
  const [command = "", ...firstArgs] = wordsOf(entry.command ?? "", isProgram);
  const envFile = entry.envFile && variables.readFile(variables.expandPath(entry.envFile));
  return {
    transport: "stdio",
    command: variables.expandPath(command),
    args: [...firstArgs, ...entry.args].map((arg) => variables.expand(String(arg))),
    env: {
      ...parseEnvFile(envFile ?? ""),
      ...expandAll({ ...entry.environment, ...entry.env }, variables),
    },
    ...(cwd && { cwd }),
  };
}

function httpAddress(
  written: string,
  stated: HttpAddress["transport"] | undefined,
  entry: AddressFields,
  variables: Variables,
): HttpAddress {
  const url = URL.parse(variables.expand(written));
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    cannotUse("its url must start with http:// or https://");
  }
  const transport = stated ?? (/\/sse\/?$/.test(url.pathname) ? "sse" : "http");
  const headers = expandAll(entry.headers, variables);
  // The error that `fetch` would throw quotes the value.
  for (const [name, value] of Object.entries(headers)) {
    if (!HEADER_VALUE.test(value.trim())) {
      cannotUse(`its header ${name} has a line break or a character that HTTP does not allow`);
    }
    headers[name] = value.trim();
  }
  return { transport, url: url.href, headers };
}

/** Undefined for an entry with neither a command nor a URL. */
export function addressOf(
  entry: AddressFields,
  variables: Variables,
  surroundings: Surroundings,
): Address | undefined {
  const stated = entry.type ?? entry.transport ?? entry.transportType;
  const url = entry.httpUrl || entry.url || entry.serverUrl;
  const hasCommand = Boolean(entry.command?.length);
  if (hasCommand && url) cannotUse("it has both a command and a url");
  if (hasCommand) {
    if (stated && stated !== "stdio") cannotUse(`its type is ${stated}, so it needs a url`);
    return stdioAddress(entry, variables, surroundings);
  }
  if (!url) return undefined;
  if (stated === "stdio") cannotUse("its type is stdio, so it needs a command");
  return httpAddress(url, stated, entry, variables);
}
