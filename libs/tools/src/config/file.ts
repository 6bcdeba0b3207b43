// Finds the servers in a file that an MCP client, or a person, saved.
import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { messageOf, SettingError, type Env } from "@tripmate/platform";
import { decodeText } from "@tripmate/platform/text";
import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import { z } from "zod";
import type { ServerOff, ServerSpec } from "../server-spec.ts";
import { DISABLED, readEntry } from "./entry.ts";
import { Input } from "./variables.ts";

type Servers = ReadonlyMap<string, ServerSpec | ServerOff>;

const EDITOR_FOLDER = /^\.(vscode|cursor|windsurf)$/;

const Entries = z.record(z.string(), z.unknown()).nullish();
const Inputs = z.array(Input).nullish();
const Names = z.array(z.string()).nullish();

/** The same file holds an editor's other settings, which are none of our business. */
const Sections = z.object({
  mcpServers: Entries,
  servers: Entries,
  inputs: Inputs,
  // VS Code's settings.json, nested or dotted. `allowed` and `excluded` are Gemini CLI's.
  mcp: z.object({ servers: Entries, inputs: Inputs, allowed: Names, excluded: Names }).nullish(),
  "mcp.servers": Entries,
  "mcp.inputs": Inputs,
  "chat.mcp.enabled": z.unknown().optional(),
  "chat.mcp.access": z.unknown().optional(),
  disabledMcpServers: Names,
});
type Sections = z.infer<typeof Sections>;

function refuse(problem: string): never {
  throw new SettingError("TRIPMATE_MCP_CONFIG", problem);
}

function readText(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    return refuse(`the file cannot be read (${messageOf(error)})`);
  }
}

/** Comments and trailing commas are allowed. An error quotes nothing, since the file holds keys. */
function parseSections(text: string): Sections {
  if (!text.trim()) refuse("the file is empty");
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split(/\r\n?|\n/).length;
    refuse(`the file is not valid JSON at line ${line} (${printParseErrorCode(error.error)})`);
  }
  const sections = Sections.safeParse(json);
  if (sections.success) return sections.data;
  const [issue] = sections.error.issues;
  return refuse(`${issue?.path.join(".") || "the file"}: ${issue?.message ?? "is not valid"}`);
}

const namedAsOff = ({ disabledMcpServers, mcp }: Sections) =>
  [disabledMcpServers, mcp?.excluded].flatMap((names) => names ?? []);

function isSwitchedOff(server: string, file: Sections): boolean {
  if (file["chat.mcp.enabled"] === false || file["chat.mcp.access"] === "none") return true;
  if (file.mcp?.allowed && !file.mcp.allowed.includes(server)) return true;
  return namedAsOff(file).includes(server);
}

/** The file's servers. A bad file throws a `SettingError`, while a bad entry costs only itself. */
export function readConfigFile(path: string, env: Env, defaults: Servers): Servers {
  const file = parseSections(readText(path));
  const sections = [file["mcp.servers"], file.mcp?.servers, file.servers, file.mcpServers];
  if (!sections.some(Boolean)) refuse('the file has no "mcpServers" or "servers" object');

  const folder = dirname(resolve(path));
  const surroundings = {
    env,
    inputs: [file.inputs, file.mcp?.inputs, file["mcp.inputs"]].flatMap((inputs) => inputs ?? []),
    workspace: EDITOR_FOLDER.test(basename(folder)) ? dirname(folder) : folder,
    folder,
  };
  const entries = sections
    .flatMap((section) => Object.entries(section ?? {}))
    // Where comments are not allowed, people write "_comment": "…".
    .filter(([name, entry]) => typeof entry !== "string" || !/^(\W|_|comment)/i.test(name));
  const servers = new Map(
    entries.map(([name, entry]) => [
      name,
      isSwitchedOff(name, file) ? DISABLED : readEntry(entry, surroundings, defaults.get(name)),
    ]),
  );
  for (const name of namedAsOff(file)) if (defaults.has(name)) servers.set(name, DISABLED);
  return servers;
}
