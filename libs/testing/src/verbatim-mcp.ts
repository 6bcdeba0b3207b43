import { json } from "node:stream/consumers";
import { z } from "zod";
import { serveOnLoopback } from "./loopback.ts";

const CURRENT = "2026-07-28";

const Message = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string(),
  params: z
    .object({
      cursor: z.string().default("0"),
      name: z.string().optional(),
      arguments: z.unknown().optional(),
    })
    .prefault({}),
});
type Message = z.infer<typeof Message>;

interface Script {
  /** The pages of `tools/list`. */
  pages: unknown[][];
  /** Results by tool. Any other tool answers with its arguments. */
  results?: Record<string, object>;
  /** The only one that it speaks. */
  revision?: "2025-06-18" | typeof CURRENT;
}

/** An MCP server without the SDK, so that it sends what the SDK would refuse to, nulls included. */
export async function startVerbatimMcp({ pages, results = {}, revision = "2025-06-18" }: Script) {
  const calls: { name: string | undefined; args: unknown }[] = [];
  const capabilities = { tools: {}, prompts: null };
  const serverInfo = { name: "verbatim", version: "1" };

  function resultOf({ method, params: { cursor, name, arguments: args } }: Message) {
    if (method === "initialize" && revision !== CURRENT) {
      return { protocolVersion: revision, capabilities, serverInfo, instructions: null };
    }
    if (method === "server/discover" && revision === CURRENT) {
      return { supportedVersions: [CURRENT], capabilities: { tools: {} } };
    }
    if (method === "tools/list") {
      const next = Number(cursor) + 1;
      return { tools: pages[next - 1], nextCursor: next < pages.length ? String(next) : null };
    }
    if (method !== "tools/call") return undefined;
    calls.push({ name, args });
    return results[name ?? ""] ?? { content: [{ type: "text", text: JSON.stringify(args) }] };
  }

  function replyTo(message: Message): object {
    const result = resultOf(message);
    if (!result) return { error: { code: -32601, message: "Method not found" } };
    const envelope = { resultType: "complete", ttlMs: 0, cacheScope: "private" };
    return { result: revision === CURRENT ? { ...envelope, ...result } : result };
  }

  const { origin, close } = await serveOnLoopback((request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    void json(request).then((body) => {
      const message = Message.parse(body);
      if (message.id === undefined) return response.writeHead(202).end();
      const reply = JSON.stringify({ jsonrpc: "2.0", id: message.id, ...replyTo(message) });
      return response.writeHead(200, { "content-type": "application/json" }).end(reply);
    });
  });
  return { url: `${origin}/mcp`, calls, close };
}
