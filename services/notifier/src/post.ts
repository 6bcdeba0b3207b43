import { request as plainRequest, type ClientRequest } from "node:http";
import { request as secureRequest } from "node:https";
import type { LookupFunction } from "node:net";
import { z } from "zod";
import { mayConnect, withoutBrackets, type Allowance } from "./addresses.ts";
import type { Reply } from "./outgoing.ts";
import type { Resolver } from "./resolver.ts";

export interface Message {
  tenant: string;
  url: URL;
  headers: Record<string, string>;
  body: string;
}

const SystemError = z.object({ code: z.string() });

/** The listeners stay on: a broken body raises an error after the status has arrived. */
function replyTo(request: ClientRequest): Promise<Reply> {
  return new Promise((resolve, reject) => {
    request.on("response", (response) => {
      resolve({ status: response.statusCode ?? 0, retryAfter: response.headers["retry-after"] });
      response.destroy();
    });
    request.on("error", reject);
    // After an offer to switch protocols, Node closes with neither a response nor an error.
    request.on("close", () => resolve({ error: "connection_failed" }));
  });
}

/**
 * Posts once and follows no redirect. The name is resolved here and the connection goes to the
 * addresses that were checked, so a second answer from DNS cannot send it elsewhere.
 */
export async function post(
  { tenant, url, headers, body }: Message,
  { allowances, timeoutMs }: { allowances: readonly Allowance[]; timeoutMs: number },
  resolve: Resolver,
): Promise<Reply> {
  const signal = AbortSignal.timeout(timeoutMs);
  const secure = url.protocol === "https:";
  const host = withoutBrackets(url.hostname);
  const port = Number(url.port || (secure ? 443 : 80));
  try {
    const resolved = await resolve({ host, tenant }, signal);
    const permitted = resolved.filter(({ address }) =>
      mayConnect({ host, port, address }, allowances),
    );
    const [first] = permitted;
    if (!first) return { error: "address_refused" };

    const pinned: LookupFunction = (_host, { all }, found) =>
      all ? found(null, permitted) : found(null, first.address, first.family);
    const options = { method: "POST", headers, signal, lookup: pinned, agent: false };
    return await replyTo((secure ? secureRequest : plainRequest)(url, options).end(body));
  } catch (error) {
    if (signal.aborted) return { error: "timeout" };
    return { error: SystemError.safeParse(error).data?.code.toLowerCase() ?? "connection_failed" };
  }
}
