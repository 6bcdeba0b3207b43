import { abortable } from "@tripmate/platform";
import { MEGABYTE } from "@tripmate/platform/byte-limit";
import { createTransport, type SendMailOptions } from "nodemailer";
import { z } from "zod";
import { withoutBrackets } from "../addresses.ts";
import type { Reply } from "../outgoing.ts";
import type { SmtpServer } from "./settings.ts";

const ACCEPTED = 250;
const LOOPBACK = ["localhost", "127.0.0.1", "::1"];

/** Only codes are kept: an error's message repeats the server's words, with addresses in them. */
const SmtpError = z.object({
  code: z.string().optional(),
  originalCode: z.string().optional(),
  responseCode: z.number().optional(),
});

function replyFrom(error: unknown): Reply {
  const { code, originalCode, responseCode } = SmtpError.safeParse(error).data ?? {};
  if (code === "ETLS") return { error: "tls_failed" };
  if (responseCode && responseCode >= 400) return { smtpStatus: responseCode };
  return { error: (originalCode ?? code ?? "connection_failed").toLowerCase() };
}

/** Each call has a connection of its own, and `timeoutMs` for all of it. */
export function createSmtp({ hostname, ...server }: SmtpServer, timeoutMs: number) {
  const host = withoutBrackets(hostname);
  const transport = createTransport({
    ...server,
    host,
    // A password never crosses a network in the clear.
    requireTLS: server.auth !== undefined && !LOOPBACK.includes(host),
    connectionTimeout: timeoutMs,
    greetingTimeout: timeoutMs,
    socketTimeout: timeoutMs,
    maxResponseSize: MEGABYTE,
    disableFileAccess: true,
    disableUrlAccess: true,
  });

  async function attempt(work: (signal: AbortSignal) => Promise<unknown>): Promise<Reply> {
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      await work(signal);
      return { smtpStatus: ACCEPTED };
    } catch (error) {
      return signal.aborted ? { error: "timeout" } : replyFrom(error);
    }
  }

  return {
    send: (mail: SendMailOptions) => attempt((signal) => transport.sendMail({ ...mail, signal })),
    /** Connects and signs in, and sends nothing. */
    verify: () => attempt((signal) => abortable(transport.verify(), signal)),
  };
}
