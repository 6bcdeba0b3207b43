// Stateless HTTP for clients of the revisions before 2026-07-28, which begin with `initialize`.
// The SDK's own fallback would answer with event streams, and could not cancel a call.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  WebStandardStreamableHTTPServerTransport,
  type McpServer,
} from "@modelcontextprotocol/server";
import { z } from "zod";

const CALLER = "mcp-session-id";

const Id = z.union([z.string(), z.number()]);
const Call = z.object({ id: Id, method: z.string() });
const Cancellation = z.object({
  method: z.literal("notifications/cancelled"),
  params: z.object({ requestId: Id }),
});

/**
 * These clients cancel with a request of its own and leave the first one open. Their ids collide,
 * so each is given a session id to echo. It is only a label: no state is kept under it.
 */
export function handshakeHandler(
  newServer: () => McpServer,
): (request: Request, parsedBody: unknown) => Promise<Response> {
  const openCalls = new Map<string, AbortController>();

  async function answer(request: Request, parsedBody: unknown, unwanted: AbortSignal) {
    const noAnswer = once(unwanted, "abort").then(() => new Response(null, { status: 202 }));
    const server = newServer();
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    try {
      await server.connect(transport);
      return await Promise.race([transport.handleRequest(request, { parsedBody }), noAnswer]);
    } finally {
      // This aborts the signal of a handler that is still at work.
      await server.close();
    }
  }

  return async (request, parsedBody) => {
    const caller = request.headers.get(CALLER) ?? randomUUID();
    const keyOf = (id: string | number): string => JSON.stringify([caller, id]);
    const cancellation = Cancellation.safeParse(parsedBody).data;
    if (cancellation) openCalls.get(keyOf(cancellation.params.requestId))?.abort();

    const call = Call.safeParse(parsedBody).data;
    const unwanted = new AbortController();
    request.signal.addEventListener("abort", () => unwanted.abort());
    if (call) openCalls.set(keyOf(call.id), unwanted);
    try {
      const response = await answer(request, parsedBody, unwanted.signal);
      response.headers.set(CALLER, caller);
      return response;
    } finally {
      if (call) openCalls.delete(keyOf(call.id));
    }
  };
}
