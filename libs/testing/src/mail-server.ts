import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { simpleParser, type ParsedMail } from "mailparser";
import { SMTPServer, type SMTPServerOptions } from "smtp-server";
import { Arrivals } from "./arrivals.ts";

export interface ReceivedMail {
  /** The envelope's recipients, which are where a mail goes whatever its headers say. */
  to: string[];
  mail: ParsedMail;
}

/** A reply's code. To hold it back, return a promise and settle it when the test is ready. */
type MailHandler = (received: ReceivedMail) => number | Promise<number>;

export interface MailServer {
  /** For TRIPMATE_SMTP_URL. */
  url: string;
  port: number;
  /** Every mail that was sent to it, even if it was then refused. */
  received: ReceivedMail[];
  /** Sets how the mails to an address are answered, in place of 250. */
  on(address: string, handler: MailHandler): void;
  /** All that went to an address, once there are at least `count`. */
  waitFor(address: string, count?: number): Promise<ReceivedMail[]>;
  close(): Promise<void>;
}

export const MAIL_PASSWORD = "p@ss/w0rd of#the-relay";

const refusal = (responseCode: number, message: string) =>
  Object.assign(new Error(message), { responseCode });

/** A real SMTP server on loopback. As real ones do, it repeats in a refusal what it refuses. */
export async function startMailServer(
  options: SMTPServerOptions = { disabledCommands: ["STARTTLS"] },
): Promise<MailServer> {
  const received: ReceivedMail[] = [];
  const handlers = new Map<string, MailHandler>();
  const arrivals = new Arrivals();

  async function take(one: ReceivedMail): Promise<Error | null> {
    received.push(one);
    arrivals.announce();
    const [address = ""] = one.to;
    const code = (await handlers.get(address)?.(one)) ?? 250;
    return code === 250 ? null : refusal(code, `Not taken for ${address}`);
  }

  const smtp = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }, _session, done) {
      if (password === MAIL_PASSWORD) done(null, { user: username });
      else done(refusal(535, `Wrong password ${password ?? ""}`));
    },
    onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      simpleParser(stream)
        .then((mail) => take({ to, mail }))
        .then(done, done);
    },
    ...options,
  });
  // A sender that gives up halfway is no mistake of the test's.
  smtp.on("error", () => undefined);
  const listener = smtp.listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;

  return {
    url: `smtp://fleet%40corp.example:${encodeURIComponent(MAIL_PASSWORD)}@127.0.0.1:${port}`,
    port,
    received,
    on: (address, handler) => void handlers.set(address, handler),
    waitFor: (address, count = 1) =>
      arrivals.until(() => {
        const found = received.filter(({ to }) => to.includes(address));
        return found.length >= count ? found : undefined;
      }),
    close: () => new Promise((resolve) => smtp.close(resolve)),
  };
}
