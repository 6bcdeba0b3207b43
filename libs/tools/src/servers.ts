import type { Host, Redact } from "@tripmate/platform";
import { HeldConnection, type CallOptions } from "./held-connection.ts";
import { record, startCounting, traceMeta } from "./record.ts";
import type { RawResult } from "./replies.ts";
import { readServerConfig, redactorFor } from "./server-config.ts";
import type { ServerOff, ServerSpec } from "./server-spec.ts";
import type { ToolDescription, ToolList } from "./tool-list.ts";

/** Any MCP server, without contracts or caching. Throws a `ToolFailure` or the signal's reason. */
export interface Server {
  readonly spec: ServerSpec;
  /** Starts connecting in the background. */
  warm(): void;
  /** Asks the server for the tools that are on, with schemas that any model provider takes. */
  listTools(options: CallOptions): Promise<ToolDescription[]>;
  /** `listTools`, with what became of the others. */
  inspect(options: CallOptions): Promise<ToolList>;
  /** A tool's own error is a result, with `isError`. */
  callTool(name: string, args: Record<string, unknown>, options: CallOptions): Promise<RawResult>;
  /** `callTool` for a caller that records the call itself. */
  send: Server["callTool"];
}

export type Servers = ReadonlyMap<string, Server | ServerOff>;

/** Other people's servers echo their keys in errors. Images and audio are left as they are. */
function redactResult(result: RawResult, redact: Redact): RawResult {
  function redactText(this: object, key: string, value: unknown): unknown {
    const isMedia = key === "data" && "mimeType" in this;
    return typeof value === "string" && !isMedia ? redact(value) : value;
  }
  return JSON.parse(JSON.stringify(result, redactText)) as RawResult;
}

function serverOver(connection: HeldConnection, redact: Redact): Server {
  const send: Server["send"] = async (name, args, options) => {
    const meta = { ...options.meta, ...traceMeta() };
    const result = await connection.callTool(name, args, { ...options, meta });
    return connection.spec.origin === "own" ? result : redactResult(result, redact);
  };
  return {
    spec: connection.spec,
    warm: () => connection.warm(),
    listTools: async (options) => (await connection.listTools(options)).tools,
    inspect: (options) => connection.listTools(options),
    send,
    callTool: (name, args, options) =>
      record(connection.name, name, async () => {
        const value = await send(name, args, options);
        return { outcome: value.isError ? "error" : "ok", value };
      }),
  };
}

/** Checks the settings at once, and connects to nothing until it is needed. */
export function openServers(
  host: Pick<Host, "env" | "log" | "mcpServerScript" | "mcpServerFlags" | "onClose">,
): Servers {
  const config = readServerConfig(host);
  const redact = redactorFor(config, host.env);
  const connections: HeldConnection[] = [];
  const servers = new Map<string, Server | ServerOff>();
  for (const [name, spec] of config) {
    if ("off" in spec) {
      if (spec.problem) {
        host.log.warn({ server: name, problem: spec.problem }, "MCP server left off");
      }
      servers.set(name, spec);
      continue;
    }
    for (const remark of spec.unhonoured ?? []) {
      host.log.warn({ server: name, remark }, "MCP entry");
    }
    const connection = new HeldConnection(name, spec, host.log, redact);
    connections.push(connection);
    startCounting(name);
    servers.set(name, serverOver(connection, redact));
  }
  host.onClose(async () => {
    await Promise.all(connections.map((connection) => connection.close()));
  });
  return servers;
}
