import { contractsOf } from "@tripmate/contracts";
import { messageOf, type Host } from "@tripmate/platform";
import { openThreadEngine } from "@tripmate/threads";
import { MOST_TOOLS_OFFERED, openToolbox, type Server } from "@tripmate/tools";
import { ADAPTER_SERVER } from "@tripmate/tools/suppliers/adapters";
import { validToolName } from "../calls.ts";
import { keptFresh } from "./kept-fresh.ts";
import { contractTools, serverTools } from "./mcp.ts";
import type { AssistantTool } from "./tool.ts";
import { workbenchTools } from "./workbench.ts";

const LISTING_MS = 15_000;
/** The patience is short, so that a server that hangs does not hold up the turns. */
const FRESHNESS = { maxAgeMs: 15_000, patienceMs: 1000 };

/** Stands for every server that the operator adds. */
const OTHERS = "*";
/** A small context loses the last servers' tools first. */
const SERVER_ORDER = ["tavily", "workbench", OTHERS, "weather", "guide", "atlas", "aviationstack"];

const rankOf = (server: string) =>
  SERVER_ORDER.indexOf(SERVER_ORDER.includes(server) ? server : OTHERS);

/** Of two tools with one name, the later takes its server's too, and failing that a number. */
function uniqueName(tool: string, server: string, taken: Set<string>): string {
  // Gemini takes no name that begins with a digit or a hyphen.
  const clean = (name: string) =>
    validToolName(name.replace(/^(?=[\d-])/, "_"), { spare: "_999".length });
  const standsAlone = /[a-z]/i.test(tool) && !taken.has(clean(tool));
  let name = clean(standsAlone ? tool : `${server}_${tool}`);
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
  let lastSurplus = "";

  async function toolsOf(name: string, server: Server): Promise<AssistantTool[]> {
    // Our adapters' replies are cleaned and cached only on their way into a plan.
    if (name === ADAPTER_SERVER && server.spec.origin === "own") return [];
    try {
      const listed = await server.listTools({ signal: closing.signal, timeoutMs: LISTING_MS });
      if (name === "workbench") return workbenchTools({ server, engine, timeoutMs }, listed);
      if (contractsOf(name).length > 0) return contractTools(toolbox, name, listed);
      return serverTools(server, listed, timeoutMs);
    } catch (error) {
      if (!closing.signal.aborted) {
        host.log.warn({ server: name, problem: messageOf(error) }, "its tools are not offered");
      }
      return [];
    }
  }

  async function discover(): Promise<AssistantTool[]> {
    const servers = [...toolbox.servers].sort(([a], [b]) => rankOf(a) - rankOf(b));
    const listings = await Promise.all(
      servers.map(async ([name, server]) => ({
        server: name,
        tools: "off" in server ? [] : await toolsOf(name, server),
      })),
    );
    const taken = new Set(builtIn.map(({ name }) => name));
    const found = listings.flatMap(({ server, tools }) =>
      tools.map((tool) => ({ ...tool, name: uniqueName(tool.name, server, taken) })),
    );
    const tools = [...builtIn, ...found];
    const surplus = tools
      .splice(MOST_TOOLS_OFFERED)
      .map(({ name }) => name)
      .join(", ");
    if (surplus && surplus !== lastSurplus) {
      host.log.warn(
        { tools: surplus },
        `tools past the first ${MOST_TOOLS_OFFERED} are not offered`,
      );
    }
    lastSurplus = surplus;
    return tools;
  }

  return keptFresh(discover, FRESHNESS);
}
