import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf, SettingError, type Env } from "@tripmate/platform";
import { z } from "zod";
import type { Address, ServerOff, ServerSpec } from "./server-spec.ts";

/** `${NAME}`, `${env:NAME}` or `${NAME:-default}`. */
const ENV_REFERENCE = /\$\{(?:env:)?(?<name>\w+)(?::-(?<fallback>[^}]*))?\}/g;
const JSON_POSITION = /at position (?<offset>\d+)/;

const Text = z.union([z.string(), z.number(), z.boolean()], { error: "must be text" });

const Transport = z
  .string()
  .toLowerCase()
  .transform((name) => name.replace(/^streamable[-_]?/, ""))
  .pipe(z.enum(["stdio", "http", "sse"], { error: "must be stdio, http or sse" }));

/** Fields that other programs keep in the same file are ignored. */
const Entry = z.object({
  type: Transport.optional(),
  transport: Transport.optional(),
  command: z.string().trim().min(1).optional(),
  args: z.array(Text).default([]),
  env: z.record(z.string(), Text).default({}),
  cwd: z.string().optional(),
  url: z.string().trim().optional(),
  headers: z.record(z.string(), Text).default({}),
  disabled: z.boolean().default(false),
});
type Entry = z.infer<typeof Entry>;

const Entries = z.record(z.string(), Entry).optional();
const ConfigFile = z.object({ mcpServers: Entries, servers: Entries });

function refuse(problem: string): never {
  throw new SettingError("TRIPMATE_MCP_CONFIG", problem);
}

function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    return refuse(`the file cannot be read (${messageOf(error)})`);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file, which may hold keys.
    const offset = JSON_POSITION.exec(messageOf(error))?.groups?.["offset"];
    const line = offset && ` at line ${text.slice(0, Number(offset)).split("\n").length}`;
    return refuse(`the file is not valid UTF-8 JSON${line ?? ""} (no comments or trailing commas)`);
  }
}

function addressOf(server: string, entry: Entry, folder: string, env: Env): Address {
  const expand = (value: z.infer<typeof Text>) =>
    String(value).replace(ENV_REFERENCE, (_, name: string, fallback: string | undefined) => {
      const found = env[name]?.trim() || fallback;
      return found ?? refuse(`"${server}" refers to ${name}, which is not set`);
    });
  const expandAll = (values: Entry["env"]) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expand(value)]));

  const stated = entry.type ?? entry.transport;
  if (entry.command && entry.url) refuse(`"${server}" has both a command and a url`);
  if (entry.command && (stated ?? "stdio") === "stdio") {
    return {
      transport: "stdio",
      command: expand(entry.command),
      args: entry.args.map(expand),
      env: expandAll(entry.env),
      ...(entry.cwd && { cwd: resolve(folder, expand(entry.cwd)) }),
    };
  }
  if (!entry.url || stated === "stdio") {
    refuse(`"${server}" needs a command for stdio, or a url for http or sse`);
  }
  const url = URL.parse(expand(entry.url));
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    refuse(`the url of "${server}" must start with http:// or https://`);
  }
  const transport = stated ?? (url.pathname.endsWith("/sse") ? "sse" : "http");
  return { transport, url: url.href, headers: expandAll(entry.headers) };
}

/** Reads a file in the `mcpServers` form that most MCP clients share. */
export function readConfigFile(path: string, env: Env): [string, ServerSpec | ServerOff][] {
  const file = ConfigFile.safeParse(parseJson(readText(path)));
  if (!file.success) {
    const [issue] = file.error.issues;
    refuse(`${issue?.path.join(".") || "the file"}: ${issue?.message ?? "is not valid"}`);
  }
  const entries = file.data.mcpServers ?? file.data.servers;
  if (!entries) refuse('the file has no "mcpServers" object');
  return Object.entries(entries).map(([name, entry]) => [
    name,
    entry.disabled
      ? { off: "it is disabled in TRIPMATE_MCP_CONFIG" }
      : { origin: "configured", address: addressOf(name, entry, dirname(path), env) },
  ]);
}
