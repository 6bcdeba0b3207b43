import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer, type CallToolResult } from "@modelcontextprotocol/server";
import { TripMateError } from "@tripmate/client/errors";
import type { Role } from "@tripmate/contracts";
import type { Logger } from "@tripmate/platform";
import type { Response } from "express";
import { FLEET_TOOLS, type FleetAccess } from "./tools.ts";

interface McpCaller extends FleetAccess {
  role: Role;
  log: Logger;
}

const INSTRUCTIONS =
  "TripMate turns a travel request into a checked plan that a person approves. Each reply's " +
  "`next` says what can be done now. A plan is a draft until `plan_is_final` is true. Tell the " +
  "user what it lists as not met or not understood. The tools on offer depend on the key's role.";

function failure(error: unknown, log: Logger): CallToolResult {
  const isRefusal = error instanceof TripMateError;
  if (!isRefusal) log.warn({ err: error }, "an MCP tool call got no answer");
  const text = isRefusal ? `${error.code}: ${error.message}` : "The gateway did not answer.";
  return { isError: true, content: [{ type: "text", text }] };
}

function serverFor(caller: McpCaller): McpServer {
  const server = new McpServer(
    { name: "tripmate", title: "TripMate", version: "1" },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const tool of FLEET_TOOLS) {
    const { name, roles, description, annotations, inputSchema, outputSchema } = tool;
    const definition = { description, annotations, inputSchema, outputSchema };
    if (!roles.includes(caller.role)) continue;
    server.registerTool(name, definition, (input, { mcpReq: { signal } }) =>
      tool.run(input, { ...caller, signal }).then(
        (reply): CallToolResult => ({
          structuredContent: reply,
          content: [{ type: "text", text: JSON.stringify(reply) }],
        }),
        (error: unknown) => failure(error, caller.log),
      ),
    );
  }
  return server;
}

/** Answers one request, in any revision of the protocol. Nothing is kept, so any replica will do. */
export function answerMcp(caller: McpCaller, response: Response, body: unknown): Promise<void> {
  const handler = createMcpHandler(() => serverFor(caller), { maxSubscriptions: 0 });
  return toNodeHandler(handler)(response.req, response, body);
}
