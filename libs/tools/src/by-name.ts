// Tools of any configured server, for an agent that has no contract for them.
import { TOOLS, type ToolName } from "@tripmate/contracts";
import type { Logger } from "@tripmate/platform";
import { LRUCache } from "lru-cache";
import { SOME_DETAILS } from "./gaps.ts";
import type { RawResult } from "./replies.ts";
import type { Server, Servers } from "./servers.ts";
import { ToolFailure } from "./tool-failure.ts";
import type { ToolResult } from "./tools.ts";

/** A name is "tool", or "server/tool" where two servers share one. */
export interface ToolsByName {
  /** Throws only when the step is aborted or the tool is not on the allow-list. */
  call: (name: string, input?: Record<string, unknown>) => Promise<ToolResult<unknown>>;
}

const LISTING = { timeoutMs: 15_000, keptMs: 60_000 };

export const hasContract = (name: string): name is ToolName => Object.hasOwn(TOOLS, name);

/** Structured content if there is any, else the text, as JSON if it is that. */
function valueOf({ structuredContent, content }: RawResult): unknown {
  if (structuredContent !== undefined) return structuredContent;
  const text = content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function openToolFinder(servers: Servers, timeoutMs: number, log: Logger) {
  function failed(cause: string): ToolResult<never> {
    log.warn({ problem: cause }, "tool failed");
    return { ok: false, gap: SOME_DETAILS, cause };
  }

  // The workbench runs code in a thread's name, and a run has none.
  const usable = [...servers].flatMap(([name, server]) =>
    "off" in server || name === "workbench" ? [] : [{ name, server }],
  );
  const listings = new LRUCache<Server, string[]>({
    max: usable.length + 1,
    ttl: LISTING.keptMs,
    async fetchMethod(server, _stale, { signal }) {
      const tools = await server.listTools({ signal, timeoutMs: LISTING.timeoutMs });
      return tools.map(({ name }) => name);
    },
  });

  /** Asks the servers in turn, so that none is started once the tool is found. */
  async function find(written: string) {
    const own = usable.find(({ name }) => written.startsWith(`${name}/`));
    const tool = own ? written.slice(own.name.length + 1) : written;
    const candidates = own ? [own] : usable.filter(({ server }) => server.spec.origin !== "own");
    for (const { name, server } of candidates) {
      const listed = await listings.fetch(server).catch(() => undefined);
      if (listed?.includes(tool)) return { serverName: name, server, tool };
    }
    return null;
  }

  async function call(
    written: string,
    input: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<ToolResult<unknown>> {
    const found = await find(written);
    signal.throwIfAborted();
    if (!found) return failed(`No MCP server that can be reached offers ${written}.`);
    try {
      const result = await found.server.callTool(found.tool, input, { signal, timeoutMs });
      if (result.isError) throw new ToolFailure("error");
      return { ok: true, value: valueOf(result) };
    } catch (error) {
      if (!(error instanceof ToolFailure)) throw error;
      return failed(`The ${found.serverName} server gave no answer: ${error.reason}.`);
    }
  }

  return { find, call };
}
