import type { Reply } from "@tripmate/notifier/outgoing";
import { readNotifierSettings } from "@tripmate/notifier/settings";
import { readPublicUrl, type Env } from "@tripmate/platform";
import { failure, type Finding } from "./finding.ts";

const name = "mail";
const WRONG_PASSWORD = 535;

/** Null if the server took the connection and the password. */
function problemIn(reply: Reply): string | null {
  if ("error" in reply) {
    if (reply.error === "tls_failed") return "offers no TLS, which a password needs";
    return `cannot be reached (${reply.error})`;
  }
  if (!("smtpStatus" in reply) || reply.smtpStatus < 300) return null;
  if (reply.smtpStatus === WRONG_PASSWORD) return "refuses the user or the password";
  return `answers ${reply.smtpStatus}`;
}

/** Sends nothing. */
export async function checkMail(env: Env): Promise<Finding[]> {
  const { mail, timeoutMs } = readNotifierSettings(env);
  if (!mail) {
    return [{ name, status: "off", detail: "TRIPMATE_SMTP_URL is not set, so no mail is sent" }];
  }
  const { server, from, domains } = mail;
  const { createSmtp } = await import("@tripmate/notifier/mail/smtp");
  const problem = problemIn(await createSmtp(server, timeoutMs).verify());
  if (problem) {
    const fix = "Correct the address, user and password in TRIPMATE_SMTP_URL.";
    return [failure(name, `${server.hostname}:${server.port} ${problem}`, fix)];
  }
  const detail = `from ${from.address}, to ${domains.join(", ")} only`;
  if (new URL(readPublicUrl(env)).hostname !== "127.0.0.1") return [{ name, status: "ok", detail }];
  const fix = "Set TRIPMATE_PUBLIC_URL to the address at which approvers reach TripMate.";
  return [{ name, status: "warning", detail: `${detail}, with links to 127.0.0.1`, fix }];
}
