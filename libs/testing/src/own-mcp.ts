// Starts our own MCP servers as real processes and talks to them with the SDK's clients: version 1
// for the revisions that begin with `initialize`, and version 2 for 2026-07-28.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import * as current from "@modelcontextprotocol/client";
import * as currentStdio from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { z } from "zod";

type Env = Record<string, string>;

const Ready = z.object({ msg: z.literal("ready"), url: z.string() });

interface HttpMcpProcess {
  url: string;
  /** Sends SIGTERM and gives the exit code. */
  stop(): Promise<number | null>;
}

export function bundledServer(name: string): string {
  return fileURLToPath(new URL(`../../../dist/js/mcp-${name}.js`, import.meta.url));
}

async function connect(transport: Transport): Promise<Client> {
  const client = new Client({ name: "test", version: "0" });
  await client.connect(transport);
  return client;
}

/** `args` are Node's. The server is offline, apart from the URLs that `env` sets. */
export function connectOverStdio(args: string[], env: Env = {}): Promise<Client> {
  const command = process.execPath;
  return connect(
    new StdioClientTransport({ command, args, env: { TRIPMATE_OFFLINE: "1", ...env } }),
  );
}

export function connectOverHttp(url: string): Promise<Client> {
  return connect(new StreamableHTTPClientTransport(new URL(url)));
}

/** A client that speaks only revision 2026-07-28, to a URL or to a child with these arguments. */
export async function connectInCurrentRevision(
  server: string | string[],
  env: Env = {},
): Promise<current.Client> {
  const versionNegotiation = { mode: { pin: "2026-07-28" } };
  const client = new current.Client({ name: "test", version: "0" }, { versionNegotiation });
  await client.connect(
    typeof server === "string"
      ? new current.StreamableHTTPClientTransport(new URL(server))
      : new currentStdio.StdioClientTransport({ command: process.execPath, args: server, env }),
  );
  return client;
}

export async function startOverHttp(args: string[], env: Env = {}): Promise<HttpMcpProcess> {
  const child = spawn(process.execPath, [...args, "--http", "--port", "0"], {
    env: { TRIPMATE_OFFLINE: "1", ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  const stop = async (): Promise<number | null> => {
    child.kill("SIGTERM");
    await exited;
    return child.exitCode;
  };

  const output: string[] = [];
  for await (const line of createInterface(child.stderr)) {
    const ready = Ready.safeParse(line.startsWith("{") ? JSON.parse(line) : undefined);
    if (ready.success) return { url: ready.data.url, stop };
    output.push(line);
  }
  throw new Error(`The server ended before it was ready:\n${output.join("\n")}`);
}
