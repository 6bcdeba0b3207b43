import { McpServer } from "@modelcontextprotocol/server";
import { messageOf } from "@tripmate/platform/failure";
import type { Redact } from "@tripmate/platform/secrets";
import type { ToolResult, Tools } from "./tool.ts";

const VERSION = "1.0.0";

/** A server answers one connection, so stateless HTTP makes one for each request. */
export function createServer(name: string, tools: Tools, redact: Redact): McpServer {
  const server = new McpServer(
    { name: `tripmate-${name}`, version: VERSION },
    { capabilities: { tools: { listChanged: false } } },
  );
  for (const [toolName, tool] of Object.entries(tools)) {
    server.registerTool(
      toolName,
      {
        description: tool.description,
        inputSchema: tool.input,
        ...(tool.output && { outputSchema: tool.output }),
        annotations: { readOnlyHint: tool.readOnly ?? false },
      },
      async (args, { mcpReq: { signal, _meta: meta = {} } }): Promise<ToolResult> => {
        try {
          return await tool.call(args, { signal, meta });
        } catch (error) {
          return { isError: true, content: [{ type: "text", text: redact(messageOf(error)) }] };
        }
      },
    );
  }
  return server;
}
