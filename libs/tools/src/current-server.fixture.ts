// As a program, this is a stdio server that speaks only revision 2026-07-28.
import { fileURLToPath } from "node:url";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

export function newEchoServer(): McpServer {
  const server = new McpServer({ name: "echo", version: "1" });
  // Over HTTP, the server refuses a call that does not repeat this argument in a header.
  const inputSchema = z.object({ word: z.string().meta({ "x-mcp-header": "Word" }) });
  server.registerTool("echo", { inputSchema }, ({ word }) => ({
    content: [{ type: "text", text: word }],
  }));
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  serveStdio(newEchoServer, { legacy: "reject" });
}
