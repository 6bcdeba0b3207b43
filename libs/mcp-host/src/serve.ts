// Our servers import the platform by module: its index would load Redis's client into each of them.
import { PassThrough } from "node:stream";
import { parseArgs } from "node:util";
import type { McpServer } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { ToolContracts } from "@tripmate/contracts";
import { messageOf } from "@tripmate/platform/failure";
import { createLogger, type Logger } from "@tripmate/platform/log";
import { createRedactor } from "@tripmate/platform/secrets";
import { readSettings, setting, type Env } from "@tripmate/platform/settings";
import { z } from "zod";
import { contractTools, type Handlers } from "./contract-tools.ts";
import { createServer } from "./server.ts";
import type { Tools } from "./tool.ts";

const LAST_REPLIES_MS = 1000;
const MAX_REQUEST_BYTES = 4 * 1024 * 1024;

const Address = z.object({
  "--port": setting.port.default(0),
  "--host": z.string().default("127.0.0.1"),
});

interface ContractServer<Contracts extends ToolContracts> {
  name: string;
  tools: Contracts;
  /** Read settings in here: a bad one then stops the process with one plain line. */
  handlers: (env: Env) => Handlers<Contracts>;
}

interface ToolServer {
  name: string;
  /** Decides, once and before any request is read, which tools there are. */
  tools: (env: Env, log: Logger) => Tools | Promise<Tools>;
  maxRequestBytes?: number;
}

/** `serveTools` for tools that have contracts, and answer with JSON. */
export function serveMcp<Contracts extends ToolContracts>({
  name,
  tools,
  handlers,
}: ContractServer<Contracts>): Promise<void> {
  return serveTools({ name, tools: (env) => contractTools(tools, handlers(env)) });
}

/** Runs this process as an MCP server: on stdio, or with `--http [--port N] [--host H]`. */
export async function serveTools(definition: ToolServer): Promise<void> {
  const { name, maxRequestBytes = MAX_REQUEST_BYTES } = definition;
  const { env } = process;
  const redact = createRedactor(env);
  try {
    const { values: flags } = parseArgs({
      options: { http: { type: "boolean" }, port: { type: "string" }, host: { type: "string" } },
    });
    const address = readSettings(Address, { "--port": flags.port, "--host": flags.host });
    const log = createLogger(env).child({ service: `mcp-${name}` });
    const tools = await definition.tools(env, log);
    const newServer = (): McpServer => createServer(name, tools, redact);

    if (flags.http) {
      const { serveHttp } = await import("./http.ts");
      const { "--host": host, "--port": port } = address;
      await serveHttp(newServer, { host, port, maxRequestBytes }, log);
    } else {
      serveParent(newServer, maxRequestBytes);
    }
  } catch (error) {
    console.error(`mcp-${name}: ${redact(messageOf(error))}`);
    process.exitCode = 1;
  }
}

/** Ends with its parent, however that ended: a closed pipe is the only sign of a SIGKILL. */
function serveParent(newServer: () => McpServer, maxBufferSize: number): void {
  const exit = (): never => process.exit(0);
  process.stdin.once("end", () => setTimeout(exit, LAST_REPLIES_MS).unref());
  process.stdout.once("error", exit);
  // Death by a signal would skip the listeners that clean up at "exit".
  for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, exit);
  // At the end of its input the SDK drops the calls in hand, so `echo … | server` would get nothing.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const transport = new StdioServerTransport(input, process.stdout, { maxBufferSize });
  serveStdio(newServer, { transport });
  transport.onclose = exit;
}
