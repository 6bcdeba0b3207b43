import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, type AddressInfo, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { textResult, ToolCalls, type ToolCall } from "./mcp-stand-in.ts";

const Listing = z.strictObject({
  limit: z.int().min(1).max(100).default(10),
  offset: z.int().optional(),
  search: z.string().optional(),
});

/** Invented rows, but for the airports' codes. */
const ROWS: Record<string, Record<string, string | null>[]> = {
  list_airports: [
    { airport_name: "Tokyo Haneda Field", iata_code: "HND", country_iso2: "JP", gmt: "9" },
    { airport_name: "Tokyo Narita Field", iata_code: "NRT", country_iso2: "JP", gmt: "9" },
    { airport_name: "Tokyo Heliport", iata_code: null, country_iso2: null, gmt: null },
  ],
  list_airlines: [
    { airline_name: "Japan Crane Air", iata_code: "Q1", status: "active", country_iso2: "JP" },
    { airline_name: "Old Japan Wings", iata_code: "Q2", status: "historical", country_iso2: "JP" },
    { airline_name: "India Monsoon Air", iata_code: "Q3", status: "active", country_iso2: "IN" },
    { airline_name: "Indiana Hopper", iata_code: "Q4", status: "active", country_iso2: "US" },
  ],
};

/** Each form in which aviationstack-mcp answers. */
export const aviationReply = {
  envelope(data: unknown[]): CallToolResult {
    const pagination = { limit: 10, offset: 0, total: data.length };
    return textResult(JSON.stringify({ ok: true, count: data.length, data, pagination }));
  },
  /** Release 1.6. */
  bareArray: (rows: unknown[]): CallToolResult => textResult(JSON.stringify(rows)),
  failure: (error: string): CallToolResult =>
    textResult(JSON.stringify({ ok: false, context: "fetching airports", error })),
};

function usualReply({ tool, args }: ToolCall): CallToolResult {
  const { search = "", limit } = Listing.parse(args);
  const rows = (ROWS[tool] ?? []).filter((row) => JSON.stringify(row).includes(search));
  return aviationReply.envelope(rows.slice(0, limit));
}

/** The child process only relays its stdio, so that a test can script and watch the server. */
const RELAY = `
  const socket = require("node:net").connect(Number(process.argv[1]), "127.0.0.1");
  process.stdin.pipe(socket).pipe(process.stdout);
  socket.on("close", () => process.exit());`;

interface AviationStackStandIn {
  /** The setting that points a fleet here. */
  env: { TRIPMATE_MCP_CONFIG: string };
  /** The command that starts one more stdio process for this server. */
  launch: { command: string; args: string[] };
  tools: ToolCalls;
  /** One for each process that is running. */
  connections: ReadonlySet<Socket>;
  close(): Promise<void>;
}

/** aviationstack-mcp's two listing tools, over stdio. */
export async function startAviationStack(): Promise<AviationStackStandIn> {
  const tools = new ToolCalls(usualReply);
  const connections = new Set<Socket>();
  const server = createServer((socket) => {
    connections.add(socket);
    socket.on("close", () => connections.delete(socket)).on("error", () => socket.destroy());
    void tools
      .newServer({ list_airports: Listing, list_airlines: Listing })
      .connect(new StdioServerTransport(socket, socket));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const { port } = server.address() as AddressInfo;
  const launch = { command: process.execPath, args: ["-e", RELAY, String(port)] };
  const folder = await mkdtemp(join(tmpdir(), "tripmate-aviationstack-"));
  const config = join(folder, "mcp.json");
  await writeFile(config, JSON.stringify({ mcpServers: { aviationstack: launch } }));

  return {
    env: { TRIPMATE_MCP_CONFIG: config },
    launch,
    tools,
    connections,
    async close() {
      for (const socket of connections) socket.destroy();
      await once(server.close(), "close");
      await rm(folder, { recursive: true, force: true });
    },
  };
}
