import { once } from "node:events";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { z } from "zod";
import { Arrivals } from "./arrivals.ts";

export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
  meta: Record<string, unknown>;
  /** Resolves if the caller cancels. */
  cancelled: Promise<unknown>;
}

/** To hold a reply back, return a promise and settle it when the test is ready. */
type ToolHandler = (call: ToolCall) => CallToolResult | Promise<CallToolResult>;

export const textResult = (text: string): CallToolResult => ({ content: [{ type: "text", text }] });

export const neverAnswer: ToolHandler = () => new Promise(() => undefined);

/** The calls that a stand-in has had, and how it answers the next. */
export class ToolCalls {
  readonly calls: ToolCall[] = [];
  readonly #arrivals = new Arrivals();
  readonly #usual: ToolHandler;
  #handler: ToolHandler;

  constructor(usual: ToolHandler) {
    this.#usual = usual;
    this.#handler = usual;
  }

  /** Replaces the usual replies, until `reset`. */
  answerWith(handler: ToolHandler): void {
    this.#handler = handler;
  }

  reset(): void {
    this.#handler = this.#usual;
    this.calls.length = 0;
  }

  /** The call at this index, past or future. */
  waitForCall(index = 0): Promise<ToolCall> {
    return this.#arrivals.until(() => this.calls[index]);
  }

  /** A server for one connection, which checks arguments against each tool's schema. */
  newServer(tools: Record<string, z.ZodObject>): McpServer {
    const server = new McpServer({ name: "stand-in", version: "1.0.0" });
    for (const [tool, inputSchema] of Object.entries(tools)) {
      server.registerTool(tool, { inputSchema }, (args, { signal, _meta }) => {
        const call = { tool, args, meta: { ..._meta }, cancelled: once(signal, "abort") };
        this.calls.push(call);
        this.#arrivals.announce();
        return this.#handler(call);
      });
    }
    return server;
  }
}
