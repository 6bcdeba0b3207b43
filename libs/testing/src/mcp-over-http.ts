import type { IncomingMessage, ServerResponse } from "node:http";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { serveOnLoopback } from "./loopback.ts";

/** Streamable HTTP without sessions: each request gets a new server. */
export async function serveMcpOnLoopback(newServer: () => McpServer) {
  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== "POST") return void response.writeHead(405).end();
    const server = newServer();
    const transport = new StreamableHTTPServerTransport();
    response.on("close", () => void server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }

  const { origin, close } = await serveOnLoopback((request, response) => {
    serve(request, response).catch(() => response.destroy());
  });
  return { url: `${origin}/mcp`, close };
}
