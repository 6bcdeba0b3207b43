import { trySandbox } from "@tripmate/mcp-workbench/availability";
import { contractsOf } from "@tripmate/contracts";
import { readSetting, setting, type Env, type Logger } from "@tripmate/platform";
import { MOST_TOOLS_OFFERED, ToolFailure, type Server } from "@tripmate/tools";
import { isSourceName } from "@tripmate/tools/server-config";
import type { ServerOff, ServerSpec } from "@tripmate/tools/server-spec";
import { openServers, type Servers } from "@tripmate/tools/servers";
import { ADAPTER_SOURCES } from "@tripmate/tools/suppliers/adapters";
import { searchesIn } from "@tripmate/tools/suppliers/listing";
import type { ToolList } from "@tripmate/tools/tool-list";
import { isSwitchedOff } from "@tripmate/tools/tool-switches";
import { mcpServerScript } from "../installation.ts";
import { namesAssistantModel } from "@tripmate/threads/availability";
import { mcpUrlSetting, WORKBENCH } from "../registry.ts";
import { failure, type Finding } from "./finding.ts";

/** `uvx` installs its server on the first start. */
const WAIT_MS = 90_000;

const entryFix = (name: string) => `Check the entry "${name}" in TRIPMATE_MCP_CONFIG's file.`;

function fixFor(name: string, { origin, address }: ServerSpec, { kind }: ToolFailure): string {
  if (origin === "configured") {
    const signIn = " TripMate cannot sign in with OAuth: it needs a key or a token in headers.";
    return entryFix(name) + (kind === "bad_key" ? signIn : "");
  }
  if (origin === "own") {
    return address.transport === "stdio"
      ? `Run \`tripmate mcp ${name}\` to see why it stops.`
      : `Start \`tripmate mcp ${name}\` there, or correct ${mcpUrlSetting(name)}: it ends in /mcp.`;
  }
  if (address.transport === "stdio") return "Install uv, so that `uvx` is on the PATH.";
  return kind === "bad_key"
    ? "Set TAVILY_API_KEY to a current key."
    : "Check that this machine can reach Tavily, or TAVILY_MCP_URL if that is set.";
}

/** A workbench leaves out its Python tools when their sandbox cannot start. */
async function checkSandbox(tools: string[], { address }: ServerSpec, env: Env): Promise<Finding> {
  const name = "workbench sandbox";
  if (tools.includes("python_repl")) return { name, status: "ok", detail: "starts" };
  const trial = address.transport === "stdio" && (await trySandbox(env));
  const fix = trial && "off" in trial ? trial.off : "The workbench's log says why, at its start.";
  if (!namesAssistantModel(env)) {
    return { name, status: "off", detail: `only the assistant needs it. ${fix}` };
  }
  return { name, status: "warning", detail: "the assistant cannot run Python", fix };
}

/** A guide that runs elsewhere has settings of its own, which cannot be seen from here. */
export function checkWikivoyageContact({ origin, address }: ServerSpec): Finding[] {
  if (origin !== "own" || address.transport !== "stdio") return [];
  const isSet = (variable: string) => Boolean(address.env[variable]?.trim());
  const isOffline = readSetting(address.env, "TRIPMATE_OFFLINE", setting.flag);
  if (isOffline || isSet("WIKIVOYAGE_URL") || isSet("WIKIVOYAGE_CONTACT")) return [];
  const detail = "without a contact address it allows 10 requests a minute";
  const fix = "Set WIKIVOYAGE_CONTACT to your email address or URL.";
  return [{ name: "wikivoyage", status: "warning", detail, fix }];
}

function describeSearches(server: string, { origin }: ServerSpec, { tools }: ToolList): string[] {
  if (isSourceName(server)) return [];
  const { searches, namesakes } = searchesIn(tools);
  const supplied = searches.map((search) => {
    const things = search.replace("search_", "");
    return origin === "own" ? `${things} (${ADAPTER_SOURCES[search].name})` : things;
  });
  return [
    ...(supplied.length > 0 ? [`a supplier of ${supplied.join(", ")}`] : []),
    ...namesakes.map((tool) => `plans do not use its ${tool}, which needs other arguments`),
  ];
}

function describeTools(server: string, spec: ServerSpec, list: ToolList): Finding {
  const name = `mcp ${server}`;
  const unhonoured = [...(spec.unhonoured ?? []), ...list.unhonoured];
  const switchedOff =
    list.switchedOff.length > 0 ? [`switched off: ${list.switchedOff.join(", ")}`] : [];
  const mended = spec.origin === "configured" ? list.mended : [];
  const detail = [
    `offers ${list.tools.length} tools`,
    ...describeSearches(server, spec, list),
    ...switchedOff,
    ...unhonoured,
    ...mended,
  ].join("; ");
  if (unhonoured.length === 0) return { name, status: "ok", detail };
  const fix = `${entryFix(server)} To accept this, remove the field or list the tool in disabledTools.`;
  return { name, status: "warning", detail, fix };
}

interface Checked {
  findings: Finding[];
  toolCount: number;
}

async function checkServer(
  server: string,
  { spec, ...client }: Server,
  env: Env,
): Promise<Checked> {
  const name = `mcp ${server}`;
  let list: ToolList;
  try {
    list = await client.inspect({ signal: new AbortController().signal, timeoutMs: WAIT_MS });
  } catch (error) {
    if (!(error instanceof ToolFailure)) throw error;
    const detail = [error.message, ...(spec.unhonoured ?? [])].join("; ");
    return { findings: [failure(name, detail, fixFor(server, spec, error))], toolCount: 0 };
  }

  const tools = list.tools.map((tool) => tool.name);
  const isWanted = (tool: string) => !isSwitchedOff(server, tool, spec.switches);
  const missing = contractsOf(server).filter((tool) => !tools.includes(tool) && isWanted(tool));
  if (spec.origin === "own" && missing.length > 0) {
    const fix = `Point ${mcpUrlSetting(server)} at \`tripmate mcp ${server}\` of this version.`;
    return {
      findings: [failure(name, `it does not offer ${missing.join(", ")}`, fix)],
      toolCount: 0,
    };
  }
  const findings = [describeTools(server, spec, list)];
  if (server === "guide") findings.push(...checkWikivoyageContact(spec));
  if (server === WORKBENCH && isWanted("python_repl")) {
    findings.push(await checkSandbox(tools, spec, env));
  }
  return { findings, toolCount: tools.length };
}

function describeOff(server: string, { off, problem }: ServerOff): Finding {
  const name = `mcp ${server}`;
  return problem ? failure(name, problem, entryFix(server)) : { name, status: "off", detail: off };
}

function checkToolCount(count: number): Finding[] {
  if (count <= MOST_TOOLS_OFFERED) return [];
  const detail = `there are ${count}, and the assistant offers only the first ${MOST_TOOLS_OFFERED}`;
  const fix = "List those that you do not need in their server's disabledTools.";
  return [{ name: "mcp tools", status: "warning", detail, fix }];
}

/** Connects to each server and lists its tools. It calls none, so no quota is spent. */
export async function checkServers(servers: Servers, env: Env): Promise<Finding[]> {
  const checks = [...servers].map(async ([name, server]): Promise<Checked> =>
    "off" in server
      ? { findings: [describeOff(name, server)], toolCount: 0 }
      : checkServer(name, server, env),
  );
  const checked = await Promise.all(checks);
  const toolCount = checked.reduce((sum, each) => sum + each.toolCount, 0);
  return [...checked.flatMap(({ findings }) => findings), ...checkToolCount(toolCount)];
}

export async function checkMcpServers(env: Env, log: Logger): Promise<Finding[]> {
  const closers: (() => Promise<void> | void)[] = [];
  const servers = openServers({ env, log, mcpServerScript, onClose: (one) => closers.push(one) });
  try {
    return await checkServers(servers, env);
  } finally {
    for (const close of closers) await close();
  }
}
