// This module is heavy, and a process may never need a server: import it when one is needed.
import { fileURLToPath } from "node:url";
import {
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { abortable } from "@tripmate/platform";
import { MEGABYTE } from "@tripmate/platform/byte-limit";
import { boundedHttp } from "./bounded-http.ts";
import { httpStatusOf, isRpcError } from "./connection-errors.ts";
import { LenientClient } from "./lenient-client.ts";
import { isTooLarge, REPLY_MEGABYTES, TOO_LARGE_CODE } from "./reply-limit.ts";
import type { HttpAddress, ServerSpec, StdioAddress } from "./server-spec.ts";

const LIFELINE = fileURLToPath(new URL("../assets/mcp/lifeline.mjs", import.meta.url));
const IDENTITY = { name: "tripmate", version: "1.0.0" };
const GREETING_MS = 60_000;
/** How a server turns down a revision or a transport. */
const WRONG_GREETING_STATUSES = [400, 404, 405];

/** "legacy" is the `initialize` handshake, and "auto" asks for revision 2026-07-28. */
interface Greeting {
  mode: "legacy" | "auto";
  transport: () => Transport;
}

/** To ask a server for its revision, the SDK starts a second copy of it, except for a subclass. */
class SingleProcessTransport extends StdioClientTransport {}

/** The handshake is first because nearly every server takes it, and some crash on anything else. */
const inEitherRevision = (transport: () => Transport): Greeting[] => [
  { mode: "legacy", transport },
  { mode: "auto", transport },
];

function stdioGreetings({ transport, ...launch }: StdioAddress, isOwn: boolean): Greeting[] {
  const onLifeline = {
    command: process.execPath,
    args: [
      LIFELINE,
      String(REPLY_MEGABYTES),
      String(TOO_LARGE_CODE),
      launch.command,
      ...launch.args,
    ],
    // The lifeline's limit comes first, since it says what went wrong.
    maxBufferSize: (REPLY_MEGABYTES + 1) * MEGABYTE,
  };
  return inEitherRevision(
    () => new SingleProcessTransport(isOwn ? launch : { ...launch, ...onLifeline }),
  );
}

function httpGreetings(
  { transport, url, headers }: HttpAddress,
  isConfigured: boolean,
): Greeting[] {
  const options = { requestInit: { headers } };
  const streamable = inEitherRevision(() =>
    boundedHttp((fetch) => new StreamableHTTPClientTransport(new URL(url), { ...options, fetch })),
  );
  if (!isConfigured) return streamable;

  const overSse = (at: string): Greeting => ({
    mode: "legacy",
    transport: () =>
      // oxlint-disable-next-line typescript/no-deprecated -- Many servers have nothing else.
      boundedHttp((fetch) => new SSEClientTransport(new URL(at), { ...options, fetch })),
  });
  if (transport === "sse") return [overSse(url), ...streamable];
  const sseUrls = new Set([url, url.replace(/(?<=[^/])\/mcp(?=\?|$)/, "/sse")]);
  return [...streamable, ...[...sseUrls].map(overSse)];
}

async function greet({ mode, transport }: Greeting, onLog: (line: string) => void) {
  const client = new LenientClient(IDENTITY, { versionNegotiation: { mode } });
  client.setNotificationHandler("notifications/message", ({ params: { data } }) =>
    onLog(typeof data === "string" ? data : JSON.stringify(data ?? null)),
  );
  const channel = transport();
  try {
    await abortable(client.connect(channel), AbortSignal.timeout(GREETING_MS));
    return client;
  } catch (error) {
    await channel.close();
    throw error;
  }
}

const wasTurnedDown = (error: unknown): boolean =>
  (isRpcError(error) && !isTooLarge(error)) ||
  WRONG_GREETING_STATUSES.includes(httpStatusOf(error) ?? 0);

/** Tries each revision and transport that the server may speak, while it turns them down. */
export async function connect(
  { origin, address }: ServerSpec,
  onLog: (line: string) => void,
): Promise<LenientClient> {
  const greetings =
    address.transport === "stdio"
      ? stdioGreetings(address, origin === "own")
      : httpGreetings(address, origin === "configured");
  const refusals: unknown[] = [];
  for (const greeting of greetings) {
    try {
      return await greet(greeting, onLog);
    } catch (error) {
      if (!wasTurnedDown(error)) throw error;
      refusals.push(error);
    }
  }
  throw refusals[0];
}
