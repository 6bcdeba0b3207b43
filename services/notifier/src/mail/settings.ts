import { unescape } from "node:querystring";
import { readSettings, setting, SettingError, type Env } from "@tripmate/platform";
import { parseDomain, parseMailbox } from "@tripmate/workflow/mailbox";
import { z } from "zod";

export interface SmtpServer {
  /** As in a URL, so an IPv6 address has brackets. */
  hostname: string;
  port: number;
  /** TLS from the first byte, as against STARTTLS. */
  secure: boolean;
  auth?: { user: string; pass: string };
}

function parseServer(written: string): SmtpServer | null {
  if (!URL.canParse(written)) return null;
  const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(written);
  // Anything after the host is most likely the rest of a password that was not escaped.
  const hasMore = pathname.length > 1 || search !== "" || hash !== "";
  if (!/^smtps?:$/.test(protocol) || !hostname || hasMore) return null;
  const secure = protocol === "smtps:" || port === "465";
  return {
    hostname,
    port: Number(port || (secure ? 465 : 587)),
    secure,
    ...(username && { auth: { user: unescape(username), pass: unescape(password) } }),
  };
}

function parseListEntry(entry: string): string | null {
  const wildcard = entry.startsWith("*.") ? "*." : "";
  const domain = parseDomain(entry.replace(/^(\*\.|@)/, ""));
  return domain && wildcard + domain;
}

function parsedBy<Value>(parse: (text: string) => Value | null, problem: string) {
  return z.string().transform((text, context) => {
    const value = parse(text);
    if (value !== null) return value;
    context.addIssue(problem);
    return z.NEVER;
  });
}

const Server = parsedBy(
  parseServer,
  "must be smtp://USER:PASSWORD@HOST:PORT or smtps://…, with / ? and # in the password percent-encoded",
);
const Sender = parsedBy(parseMailbox, "must be one address, such as Trips <trips@corp.example>");
const ListEntry = parsedBy(
  parseListEntry,
  "must list domains with commas between, such as corp.example, *.corp.example",
);

const Settings = z.object({
  TRIPMATE_SMTP_URL: Server.optional(),
  TRIPMATE_MAIL_FROM: Sender.optional(),
  TRIPMATE_MAIL_DOMAINS: setting.list.pipe(z.array(ListEntry)).optional(),
  TRIPMATE_MAIL_PER_HOUR: setting.wholeNumber(1, 1_000_000).default(500),
});

export type MailSettings = NonNullable<ReturnType<typeof readMailSettings>>;

/** Null if mail is off. Only the notifier is given the server, so the rest alone is no mistake. */
export function readMailSettings(env: Env) {
  const settings = readSettings(Settings, env);
  const { TRIPMATE_SMTP_URL: server, TRIPMATE_MAIL_FROM: from } = settings;
  if (!server) return null;
  if (!from) throw new SettingError("TRIPMATE_MAIL_FROM", "must be set with TRIPMATE_SMTP_URL");
  return {
    server,
    from,
    domains: settings.TRIPMATE_MAIL_DOMAINS ?? [from.domain],
    perHour: settings.TRIPMATE_MAIL_PER_HOUR,
  };
}
