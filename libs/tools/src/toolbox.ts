import { isOfferTool, TOOLS, type ToolName, type ToolOutput } from "@tripmate/contracts";
import { readSettings, setting, type Host } from "@tripmate/platform";
import { z } from "zod";
import { hasContract, openToolFinder, type ToolsByName } from "./by-name.ts";
import { contractTool, type ContractTool } from "./contract-tool.ts";
import { FleetCache } from "./fleet-cache.ts";
import { gapOf } from "./gaps.ts";
import { createMemoryCache } from "./memory-cache.ts";
import { record, type Outcome } from "./record.ts";
import type { ServerOff } from "./server-spec.ts";
import { openServers, type Server, type Servers } from "./servers.ts";
import { openSuppliers } from "./suppliers/offers.ts";
import { ToolFailure } from "./tool-failure.ts";
import { isSwitchedOff } from "./tool-switches.ts";
import type { ToolResult, Tools } from "./tools.ts";

export const ToolSettings = z.object({
  TRIPMATE_TOOL_TIMEOUT_SECONDS: setting.positiveNumber.max(3600).default(10),
});

/** Our own servers have timeouts for their sources, and need time to fall back after one. */
const OWN_TIMEOUT_FACTOR = 3;

const SOURCE_NAMES: Record<string, string> = { tavily: "Tavily", aviationstack: "AviationStack" };

/** A process's MCP servers and caches. */
export interface Toolbox {
  /** Every server by name, for callers that discover tools at run time. */
  readonly servers: Servers;
  /** Starts connecting, in the background, to the servers behind these tools. */
  warm(names: readonly ToolName[]): void;
  bind<Name extends ToolName>(names: readonly Name[], scope: { signal: AbortSignal }): Tools<Name>;
  bindByName(names: readonly string[], scope: { signal: AbortSignal }): ToolsByName;
  /** Those of these names that no server offers now. */
  findMissing(names: readonly string[]): Promise<string[]>;
}

function gapFor(name: ToolName, problem: string): ToolResult<never> {
  const { server } = TOOLS[name];
  const source = SOURCE_NAMES[server] ?? `The ${server} server`;
  return { ok: false, gap: gapOf(name), cause: `${source} ${problem}.` };
}

/** Use as `host.shared(openToolbox)`. A bad setting throws at once. */
export function openToolbox(host: Host): Toolbox {
  const settings = readSettings(ToolSettings, host.env);
  const servers = openServers(host);
  const memory = createMemoryCache();
  const fleet = new FleetCache(host.store, host.log);
  const toolTimeoutMs = settings.TRIPMATE_TOOL_TIMEOUT_SECONDS * 1000;
  const suppliers = openSuppliers(servers, { timeoutMs: toolTimeoutMs, fleet, log: host.log });
  const prepared = new Map<ToolName, ContractTool>();

  /** Asked before the caches, which may hold answers from when a tool was still on. */
  function serverOf(name: ToolName): Server | ServerOff {
    const server = servers.get(TOOLS[name].server) ?? { off: "it is not configured" };
    if ("off" in server || !isSwitchedOff(TOOLS[name].server, name, server.spec.switches)) {
      return server;
    }
    return { off: `${name} is disabled in TRIPMATE_MCP_CONFIG` };
  }

  function toolOn(server: Server, name: ToolName): ContractTool {
    const factor = server.spec.origin === "own" ? OWN_TIMEOUT_FACTOR : 1;
    const timeoutMs = toolTimeoutMs * factor;
    const tool =
      prepared.get(name) ?? contractTool(name, { server, timeoutMs, memory, fleet, log: host.log });
    prepared.set(name, tool);
    return tool;
  }

  async function callServer<Name extends ToolName>(
    name: Name,
    input: unknown,
    signal: AbortSignal,
  ): Promise<{ outcome: Outcome; value: ToolResult<ToolOutput<Name>> }> {
    signal.throwIfAborted();
    const server = serverOf(name);
    if ("off" in server) {
      return { outcome: "off", value: gapFor(name, `was not asked: ${server.off}`) };
    }
    try {
      const args = TOOLS[name].input.safeParse(input);
      if (!args.success) throw new ToolFailure("invalid_input");
      const { json, cached } = await toolOn(server, name)(args.data, signal);
      const value = TOOLS[name].output.parse(JSON.parse(json)) as ToolOutput<Name>;
      return { outcome: cached ? "cached" : "ok", value: { ok: true, value } };
    } catch (error) {
      if (!(error instanceof ToolFailure)) throw error;
      return { outcome: error.kind, value: gapFor(name, `gave no answer: ${error.reason}`) };
    }
  }

  function call<Name extends ToolName>(
    name: Name,
    input: unknown,
    signal: AbortSignal,
  ): Promise<ToolResult<ToolOutput<Name>>> {
    if (!isOfferTool(name)) {
      return record(TOOLS[name].server, name, () => callServer(name, input, signal));
    }
    const rateOf = (to: string) => call("get_exchange_rate", { from: "USD", to }, signal);
    return suppliers.call(name, input, { signal, rateOf }) as Promise<ToolResult<ToolOutput<Name>>>;
  }

  const finder = openToolFinder(servers, toolTimeoutMs, host.log);

  function checkAllowed(names: readonly string[], name: string): void {
    if (!names.includes(name)) throw new Error(`The tool ${name} is not on the allow-list`);
  }

  return {
    servers,
    warm(names) {
      for (const name of names.filter(isOfferTool)) suppliers.warm(name);
      for (const server of new Set(names.filter((name) => !isOfferTool(name)).map(serverOf))) {
        if (!("off" in server)) server.warm();
      }
    },
    bind: (names, { signal }) => ({
      async call(name, input) {
        checkAllowed(names, name);
        return call(name, input, signal);
      },
    }),
    bindByName: (names, { signal }) => ({
      async call(name, input = {}) {
        checkAllowed(names, name);
        return hasContract(name) ? call(name, input, signal) : finder.call(name, input, signal);
      },
    }),
    async findMissing(names) {
      const unknown = names.filter((name) => !hasContract(name));
      const found = await Promise.all(unknown.map(finder.find));
      return unknown.filter((_, at) => !found[at]);
    },
  };
}
