import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { ToolContracts } from "@tripmate/contracts";
import { messageOf, type Redact } from "@tripmate/platform";
import type { z } from "zod";
import type { Tool, ToolResult, Tools } from "./tool.ts";

const VERSION = "1.0.0";

type Handler<Input, Output> = (input: Input, signal: AbortSignal) => Output | Promise<Output>;

/** One function for each tool. What it throws reaches the caller as an error result. */
export type Handlers<Contracts extends ToolContracts> = {
  [Name in keyof Contracts]: Handler<
    z.output<Contracts[Name]["input"]>,
    z.output<Contracts[Name]["output"]>
  >;
};

export function toolsOf<Contracts extends ToolContracts>(
  contracts: Contracts,
  handlers: Handlers<Contracts>,
): Tools {
  const tools = Object.entries(contracts).map(([name, { description, input, output }]) => {
    // The SDK parses the arguments with this same contract before it calls the handler.
    const handle = handlers[name] as Handler<unknown, Record<string, unknown>>;
    const call: Tool["call"] = async (args, { signal }) => {
      const result = await handle(args, signal);
      return {
        structuredContent: result,
        content: [{ type: "text", text: JSON.stringify(result) }],
      };
    };
    return [name, { description, input, output, readOnly: true, call }] as const;
  });
  return Object.fromEntries(tools);
}

/** A server answers one connection, so stateless HTTP makes one for each request. */
export function createServer(name: string, tools: Tools, redact: Redact): McpServer {
  const server = new McpServer({ name: `tripmate-${name}`, version: VERSION });
  for (const [toolName, tool] of Object.entries(tools)) {
    server.registerTool(
      toolName,
      {
        description: tool.description,
        inputSchema: tool.input,
        ...(tool.output && { outputSchema: tool.output }),
        annotations: { readOnlyHint: tool.readOnly ?? false },
      },
      async (args, { signal, _meta: meta = {} }): Promise<ToolResult> => {
        try {
          return await tool.call(args, { signal, meta });
        } catch (error) {
          return { isError: true, content: [{ type: "text", text: redact(messageOf(error)) }] };
        }
      },
    );
  }
  if (Object.keys(tools).length === 0) {
    // The SDK answers tools/list only once it has a tool.
    server.server.registerCapabilities({ tools: {} });
    server.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [] }));
  }
  return server;
}
