import { fileURLToPath } from "node:url";
import type { Connection, MCPAdapter } from "@langchain/mcp-adapters";
import type { ServerSpec } from "./server-spec.ts";

export type Client = NonNullable<Awaited<ReturnType<MCPAdapter["getClient"]>>>;
export type ToolDescription = Awaited<ReturnType<Client["listTools"]>>["tools"][number];
export type RawResult = Awaited<ReturnType<Client["callTool"]>>;

const LIFELINE = fileURLToPath(new URL("../assets/mcp/lifeline.mjs", import.meta.url));

/** "legacy" is the `initialize` handshake. Probing for a newer one costs a request or a process. */
function connectionTo({ origin, address }: ServerSpec): Connection {
  if (address.transport === "stdio") {
    if (origin === "own") return { ...address, mode: "legacy" };
    const args = [LIFELINE, address.command, ...address.args];
    return { ...address, mode: "legacy", command: process.execPath, args };
  }
  const { url, headers } = address;
  if (address.transport === "sse") return { transport: "sse", url, headers, mode: "legacy" };
  if (origin === "configured") return { transport: "http", url, headers, mode: "auto" };
  return { transport: "http", url, headers, mode: "legacy", automaticSSEFallback: false };
}

/** Each server gets an adapter of its own, so that a broken one costs only its own tools. */
export async function connect(
  name: string,
  spec: ServerSpec,
  onLog: (line: string) => void,
): Promise<{ client: Client; tools: ToolDescription[] }> {
  // Loaded here because it is heavy, and a process may never need a server.
  const { MCPAdapter } = await import("@langchain/mcp-adapters");
  const onMessage = ({ data }: { data?: unknown }) =>
    onLog(typeof data === "string" ? data : JSON.stringify(data ?? null));
  const adapter = new MCPAdapter({
    servers: { [name]: { ...connectionTo(spec), onMessage } },
    throwOnLoadError: false,
  });
  try {
    const client = await adapter.getClient(name);
    if (!client) throw new Error("The connection closed at once");
    return { client, tools: (await client.listTools()).tools };
  } catch (error) {
    await adapter.close();
    throw error;
  }
}
