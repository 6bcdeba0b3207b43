import { TripMateClient } from "@tripmate/client/client";
import { MAY, type Route } from "@tripmate/contracts";
import { bearerTokenIn, forbidden, localUrl, type Api } from "@tripmate/http";
import { readPublicUrl, type Host } from "@tripmate/platform";
import { z } from "zod";

/** Left out of the OpenAPI document, since MCP describes itself. */
const MCP_ROUTE = {
  method: "post",
  path: "/mcp",
  summary: "The fleet as an MCP server",
  roles: MAY.read,
  // What an agent decides must never pass for a person's verified decision.
  keysOnly: true,
  body: z.unknown(),
  status: 200,
} as const satisfies Route;

/** Each tool calls this gateway's own API with the caller's key, so every rule of it holds. */
export function addMcpRoute(api: Api, { env, log }: Host): void {
  const publicUrl = readPublicUrl(env);

  api.route(MCP_ROUTE, async ({ caller, body, response }) => {
    const { headers, socket } = response.req;
    if (headers.origin && headers.origin !== new URL(publicUrl).origin) {
      throw forbidden("A page of another origin than TRIPMATE_PUBLIC_URL may not call /mcp.");
    }
    const client = new TripMateClient({
      url: localUrl(socket.localAddress ?? "", socket.localPort ?? 0),
      apiKey: bearerTokenIn(headers.authorization),
      retries: 0,
    });
    const { answerMcp } = await import("./server.ts");
    await answerMcp({ client, publicUrl, role: caller.role, log }, response, body);
    return undefined;
  });
}
