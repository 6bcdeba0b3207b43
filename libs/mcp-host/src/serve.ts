import { parseArgs } from "node:util";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { ToolContracts } from "@tripmate/contracts";
import {
  createLogger,
  createRedactor,
  messageOf,
  readSettings,
  setting,
  type Env,
} from "@tripmate/platform";
import { z } from "zod";
import { createServer, type Handlers } from "./server.ts";

const LAST_REPLIES_MS = 1000;

const Address = z.object({
  "--port": setting.port.default(0),
  "--host": z.string().default("127.0.0.1"),
});

interface ServerDefinition<Tools extends ToolContracts> {
  name: string;
  tools: Tools;
  /** Pass a function to read settings in: a bad one then stops the process with one plain line. */
  handlers: Handlers<Tools> | ((env: Env) => Handlers<Tools>);
}

/** Runs this process as an MCP server: on stdio, or with `--http [--port N] [--host H]`. */
export async function serveMcp<Tools extends ToolContracts>(
  definition: ServerDefinition<Tools>,
): Promise<void> {
  const { name, tools } = definition;
  const { env } = process;
  const redact = createRedactor(env);
  try {
    const { values: flags } = parseArgs({
      options: { http: { type: "boolean" }, port: { type: "string" }, host: { type: "string" } },
    });
    const address = readSettings(Address, { "--port": flags.port, "--host": flags.host });
    const log = createLogger(env).child({ service: `mcp-${name}` });
    const handlers =
      typeof definition.handlers === "function" ? definition.handlers(env) : definition.handlers;
    const newServer = (): McpServer => createServer(name, tools, handlers, redact);

    if (flags.http) {
      const { serveHttp } = await import("./http.ts");
      await serveHttp(newServer, { host: address["--host"], port: address["--port"] }, log);
    } else {
      await serveStdio(newServer());
    }
  } catch (error) {
    console.error(`mcp-${name}: ${redact(messageOf(error))}`);
    process.exitCode = 1;
  }
}

/** Ends with its parent, however that ended: a closed pipe is the only sign of a SIGKILL. */
async function serveStdio(server: McpServer): Promise<void> {
  const exit = (): never => process.exit(0);
  process.stdin.once("end", () => setTimeout(exit, LAST_REPLIES_MS).unref());
  process.stdout.once("error", exit);
  await server.connect(new StdioServerTransport());
}
