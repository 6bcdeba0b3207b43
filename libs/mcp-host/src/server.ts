import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { ToolContracts } from "@tripmate/contracts";
import { messageOf, type Redact } from "@tripmate/platform";
import type { z } from "zod";

const VERSION = "1.0.0";

type Handler<Input, Output> = (input: Input, signal: AbortSignal) => Output | Promise<Output>;

/** One function for each tool. What it throws reaches the caller as an error result. */
export type Handlers<Tools extends ToolContracts> = {
  [Name in keyof Tools]: Handler<z.output<Tools[Name]["input"]>, z.output<Tools[Name]["output"]>>;
};

/** A server answers one connection, so stateless HTTP makes one for each request. */
export function createServer<Tools extends ToolContracts>(
  name: string,
  tools: Tools,
  handlers: Handlers<Tools>,
  redact: Redact,
): McpServer {
  const server = new McpServer({ name: `tripmate-${name}`, version: VERSION });
  for (const [tool, { description, input, output }] of Object.entries(tools)) {
    // The SDK parses the arguments with this same contract before it calls the handler.
    const handle = handlers[tool] as Handler<unknown, Record<string, unknown>>;
    server.registerTool(
      tool,
      {
        description,
        inputSchema: input,
        outputSchema: output,
        annotations: { readOnlyHint: true },
      },
      async (args, { signal }): Promise<CallToolResult> => {
        try {
          const result = await handle(args, signal);
          return {
            structuredContent: result,
            content: [{ type: "text", text: JSON.stringify(result) }],
          };
        } catch (error) {
          return { isError: true, content: [{ type: "text", text: redact(messageOf(error)) }] };
        }
      },
    );
  }
  return server;
}
