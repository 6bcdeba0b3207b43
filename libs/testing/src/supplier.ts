import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { serveMcpOnLoopback } from "./mcp-over-http.ts";
import { ToolCalls, type ToolCall } from "./mcp-stand-in.ts";

/** Gives raw options. It may also throw, or never settle. */
type Search = (args: Record<string, unknown>) => unknown[] | Promise<unknown[]>;

interface SupplierStandIn {
  url: string;
  /** The setting that gives a fleet this supplier, as "acme". */
  env: { TRIPMATE_MCP_CONFIG: string };
  /** Each with its `tool` and `args`. */
  calls: ToolCall[];
  close(): Promise<void>;
}

/** An operator's own supplier on loopback. It lists only the searches that it is given. */
export async function startSupplier(searches: {
  journeys?: Search;
  stays?: Search;
  places?: Search;
}): Promise<SupplierStandIn> {
  const byTool = new Map(Object.entries(searches).map(([name, run]) => [`search_${name}`, run]));
  const tools = new ToolCalls(async ({ tool, args }) => ({
    content: [],
    structuredContent: { options: await byTool.get(tool)?.(args) },
  }));
  const schemas = Object.fromEntries([...byTool.keys()].map((tool) => [tool, z.looseObject({})]));
  const { url, close } = await serveMcpOnLoopback(() => tools.newServer(schemas));

  const folder = await mkdtemp(join(tmpdir(), "tripmate-supplier-"));
  const config = join(folder, "mcp.json");
  await writeFile(config, JSON.stringify({ mcpServers: { acme: { url } } }));
  return {
    url,
    env: { TRIPMATE_MCP_CONFIG: config },
    calls: tools.calls,
    async close() {
      await close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
