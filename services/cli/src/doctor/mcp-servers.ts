import { trySandbox } from "@tripmate/mcp-workbench/availability";
import { TOOLS } from "@tripmate/contracts";
import type { Env, Logger } from "@tripmate/platform";
import { ToolFailure, type Server } from "@tripmate/tools";
import type { ServerSpec } from "@tripmate/tools/server-spec";
import { openServers } from "@tripmate/tools/servers";
import { mcpServerScript } from "../installation.ts";
import { namesAssistantModel } from "@tripmate/threads/availability";
import { mcpUrlSetting, WORKBENCH } from "../registry.ts";
import { failure, type Finding } from "./finding.ts";

/** `uvx` installs its server on the first start. */
const WAIT_MS = 90_000;

function fixFor(name: string, { origin, address }: ServerSpec, { kind }: ToolFailure): string {
  if (origin === "configured") return `Check the entry "${name}" in TRIPMATE_MCP_CONFIG's file.`;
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

async function checkServer(server: string, { spec, ...client }: Server, env: Env) {
  const name = `mcp ${server}`;
  let tools: string[];
  try {
    const options = { signal: new AbortController().signal, timeoutMs: WAIT_MS };
    tools = (await client.listTools(options)).map((tool) => tool.name);
  } catch (error) {
    if (!(error instanceof ToolFailure)) throw error;
    return [failure(name, error, fixFor(server, spec, error))];
  }

  const missing = Object.entries(TOOLS)
    .filter(([tool, contract]) => contract.server === server && !tools.includes(tool))
    .map(([tool]) => tool);
  if (spec.origin === "own" && missing.length > 0) {
    const fix = `Point ${mcpUrlSetting(server)} at \`tripmate mcp ${server}\` of this version.`;
    return [failure(name, `it does not offer ${missing.join(", ")}`, fix)];
  }
  const listed: Finding = { name, status: "ok", detail: `offers ${tools.length} tools` };
  return server === WORKBENCH ? [listed, await checkSandbox(tools, spec, env)] : [listed];
}

/** Connects to each server and lists its tools. It calls none, so no quota is spent. */
export async function checkMcpServers(env: Env, log: Logger): Promise<Finding[]> {
  const closers: (() => Promise<void> | void)[] = [];
  const servers = openServers({ env, log, mcpServerScript, onClose: (one) => closers.push(one) });
  const checks = [...servers].map(async ([name, server]): Promise<Finding[]> =>
    "off" in server
      ? [{ name: `mcp ${name}`, status: "off", detail: server.off }]
      : checkServer(name, server, env),
  );
  try {
    return (await Promise.all(checks)).flat();
  } finally {
    for (const close of closers) await close();
  }
}
