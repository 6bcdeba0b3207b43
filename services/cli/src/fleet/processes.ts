import type { Env } from "@tripmate/platform";
import { freePort } from "@tripmate/platform/ports";
import { namesAssistantModel } from "@tripmate/threads/availability";
import { hasAdapterOn } from "@tripmate/tools/suppliers/adapters";
import type { AgentFile } from "../agent-files.ts";
import { cliScript } from "../installation.ts";
import { MCP_SERVERS, mcpUrlSetting, SERVICES, SUPPLIERS, WORKBENCH } from "../registry.ts";
import type { ProcessSpec } from "./supervise.ts";

/** The processes of `tripmate up`, in stages: workers start once their MCP servers are there. */
export async function planProcesses(
  copies: ReadonlyMap<string, number>,
  env: Env,
  agents: readonly AgentFile[][] = [],
): Promise<{ stages: ProcessSpec[][]; mcpUrls: Env }> {
  const servers: ProcessSpec[] = [];
  const workers: ProcessSpec[] = [];
  const mcpUrls: Record<string, string> = {};
  const needed = [
    ...MCP_SERVERS,
    ...(hasAdapterOn(env) ? [SUPPLIERS] : []),
    ...(namesAssistantModel(env) ? [WORKBENCH] : []),
  ];

  for (const name of needed.filter((server) => !env[mcpUrlSetting(server)]?.trim())) {
    const port = String(await freePort());
    mcpUrls[mcpUrlSetting(name)] = `http://127.0.0.1:${port}/mcp`;
    const args = [cliScript(), "mcp", name, "--host", "127.0.0.1", "--port", port];
    servers.push({ name: `mcp-${name}`, args, env });
  }

  function copiesOf(name: string, served = name): ProcessSpec[] {
    // Only one process can have the port that was asked for; the others pick their own.
    const opsPort = name === "gateway" ? env["TRIPMATE_OPS_PORT"] : env["TRIPMATE_OPS_PORT"] && "0";
    const spec = {
      name,
      args: [cliScript(), "serve", served],
      env: { ...env, ...mcpUrls, TRIPMATE_OPS_PORT: opsPort },
    };
    return Array<ProcessSpec>(copies.get(name) ?? 0).fill(spec);
  }

  for (const [name, { listens }] of Object.entries(SERVICES)) {
    (listens ? servers : workers).push(...copiesOf(name));
  }
  const [leaders = [], ...followers] = agents.map((stage) =>
    stage.flatMap(({ queue, path }) => copiesOf(queue, path)),
  );
  return { stages: [servers, [...workers, ...leaders], ...followers], mcpUrls };
}
