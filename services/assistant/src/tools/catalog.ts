import { messageOf, type Host } from "@tripmate/platform";
import { openThreadEngine } from "@tripmate/threads";
import { openToolbox, type Server } from "@tripmate/tools";
import { contractTools, serverTools } from "./mcp.ts";
import type { AssistantTool } from "./tool.ts";
import { workbenchTools } from "./workbench.ts";

const FRESH_MS = 15_000;
const LISTING_MS = 15_000;

/** Servers whose tools have contracts. They come last, so a small context loses them first. */
const CONTRACT_SERVERS = ["weather", "guide", "atlas", "aviationstack"];
const FIRST_SERVERS = ["tavily", "workbench"];

/** Configured servers come between the two lists. */
function rankOf(server: string): number {
  if (FIRST_SERVERS.includes(server)) return 0;
  return CONTRACT_SERVERS.includes(server) ? 2 + CONTRACT_SERVERS.indexOf(server) : 1;
}

/** Models accept only such names. Of two tools with one name, the later takes its server's too. */
function uniqueName(tool: string, server: string, taken: Set<string>): string {
  const clean = (name: string) => name.replaceAll(/[^\w-]/g, "_").slice(0, 60);
  let name = taken.has(clean(tool)) ? clean(`${server}_${tool}`) : clean(tool);
  while (taken.has(name)) name = `${clean(name)}_${taken.size}`;
  taken.add(name);
  return name;
}

/** Gives a function that lists the tools which work now, the most useful first. */
export function openCatalog(
  host: Host,
  { builtIn, timeoutMs }: { builtIn: AssistantTool[]; timeoutMs: number },
): () => Promise<AssistantTool[]> {
  const toolbox = host.shared(openToolbox);
  const engine = host.shared(openThreadEngine);
  const closing = new AbortController();
  host.onClose(() => closing.abort());

  async function toolsOf(name: string, server: Server): Promise<AssistantTool[]> {
    const listed = await server.listTools({ signal: closing.signal, timeoutMs: LISTING_MS });
    if (name === "workbench") return workbenchTools({ server, engine, timeoutMs }, listed);
    const hasContracts = name === "tavily" || CONTRACT_SERVERS.includes(name);
    return hasContracts
      ? contractTools(toolbox, name, listed)
      : serverTools(server, listed, timeoutMs);
  }

  async function discover(): Promise<AssistantTool[]> {
    const servers = [...toolbox.servers].sort(([a], [b]) => rankOf(a) - rankOf(b));
    const found = await Promise.all(
      servers.map(async ([name, server]) => {
        if ("off" in server) return [];
        const tools = await toolsOf(name, server).catch((error: unknown) => {
          if (!closing.signal.aborted)
            host.log.warn({ server: name, problem: messageOf(error) }, "its tools are not offered");
          return [];
        });
        return tools.map((tool) => ({ tool, server: name }));
      }),
    );
    const taken = new Set(builtIn.map(({ name }) => name));
    return [
      ...builtIn,
      ...found
        .flat()
        .map(({ tool, server }) => ({ ...tool, name: uniqueName(tool.name, server, taken) })),
    ];
  }

  let known = discover();
  let askedAt = Date.now();
  return () => {
    // A server that hangs must not hold up every turn, so the list is renewed in the background.
    if (Date.now() - askedAt > FRESH_MS) {
      askedAt = Date.now();
      const renewed = discover();
      void renewed.then(() => (known = renewed));
    }
    return known;
  };
}
