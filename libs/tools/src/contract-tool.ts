import { TOOLS, type ToolName } from "@tripmate/contracts";
import { hashJson, type Logger } from "@tripmate/platform";
import { z } from "zod";
import { decode } from "./decode.ts";
import type { Answer, FleetCache, Fresh } from "./fleet-cache.ts";
import { InFlight } from "./in-flight.ts";
import type { MemoryCache } from "./memory-cache.ts";
import type { ServerSpec } from "./server-spec.ts";
import type { Server } from "./servers.ts";
import { ToolFailure } from "./tool-failure.ts";

/** A result with gaps is a fallback, and the real source may soon be back. */
export const FALLBACK_SECONDS = 60;
const LONGEST_LOGGED = 500;

/** Whatever could change a server's answers. Where our own script lives on a machine does not. */
export function settingsOf({ origin, address }: ServerSpec): unknown {
  if (origin !== "own" || address.transport !== "stdio") return address;
  return Object.entries(address.env)
    .filter(([name]) => name !== "TRIPMATE_LOG_LEVEL")
    .sort();
}

interface Parts {
  server: Server;
  timeoutMs: number;
  memory: MemoryCache;
  fleet: FleetCache;
  log: Logger;
}

/** Gives a tool's decoded output as JSON, from a cache if it can. Throws a `ToolFailure`. */
export type ContractTool = (args: Record<string, unknown>, signal: AbortSignal) => Promise<Answer>;

export function contractTool(name: ToolName, parts: Parts): ContractTool {
  const { server, timeoutMs, memory, fleet, log } = parts;
  const { output, cacheSeconds } = TOOLS[name];
  // The schema is part of the key, so that two versions of a contract never share a result.
  const schema = z.toJSONSchema(output, { unrepresentable: "any" });
  const tool = hashJson([name, schema, settingsOf(server.spec)]);
  const mayPause = server.spec.origin !== "own";
  const inFlight = new InFlight<Answer>();

  async function ask(args: Record<string, unknown>, signal: AbortSignal): Promise<Fresh> {
    try {
      const reply = await server.send(name, args, { signal, timeoutMs, repeatable: true });
      const value = decode(name, reply);
      const hasGaps = Array.isArray(value["gaps"]) && value["gaps"].length > 0;
      return {
        json: JSON.stringify(value),
        keepSeconds: hasGaps ? FALLBACK_SECONDS : cacheSeconds,
      };
    } catch (error) {
      if (error instanceof ToolFailure) {
        log.warn({ tool: name, problem: error.message.slice(0, LONGEST_LOGGED) }, "tool failed");
      }
      throw error;
    }
  }

  async function answer(call: string, args: Record<string, unknown>, signal: AbortSignal) {
    if (cacheSeconds > 0) {
      return fleet.answer({ tool, call, mayPause }, signal, () => ask(args, signal));
    }
    const remembered = memory.get(call);
    if (remembered) return { json: remembered, cached: true };
    const { json } = await ask(args, signal);
    memory.set(call, json);
    return { json, cached: false };
  }

  return (args, signal) => {
    const call = hashJson([tool, args]);
    return inFlight.share(call, signal, (shared) => answer(call, args, shared));
  };
}
