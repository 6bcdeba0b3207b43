// The notifier's way into mail. It is loaded only if mail is on.
import type { MailRecipient } from "@tripmate/contracts";
import type { RunEvent } from "@tripmate/engine";
import type { StoredDelivery } from "@tripmate/webhooks";
import type { TripRun } from "@tripmate/workflow";
import { newsOf, type News } from "../notice/news.ts";
import type { Trip } from "../notice/wording.ts";
import type { Outgoing } from "../outgoing.ts";
import { letterOf, type LetterSources } from "./letter.ts";
import { createQuota } from "./quota.ts";
import { mailboxOf, recipientsOf } from "./recipients.ts";
import type { MailSettings } from "./settings.ts";
import { markMailOn } from "./since.ts";
import { createSmtp } from "./smtp.ts";

/** These keep out-of-office replies away. */
const AUTOMATIC = { "Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "OOF" };

export type Mailer = Awaited<ReturnType<typeof openMailer>>;

export async function openMailer(
  sources: LetterSources,
  { server, from, domains, perHour, timeoutMs }: MailSettings & { timeoutMs: number },
) {
  const { store } = sources;
  const since = await markMailOn(store);
  const smtp = createSmtp(server, timeoutMs);
  // With a path, since the turnstile counts a server and each of its paths apart.
  const destination = new URL(`smtp://${server.hostname}/mail`);

  return {
    waitForQuota: createQuota(store, perHour),

    recipientsOf(run: TripRun, event: RunEvent): MailRecipient[] {
      const news = event.at >= since ? newsOf(run, event, Date.now()) : null;
      return news ? recipientsOf(run, news) : [];
    },

    compose(
      trip: Trip,
      news: News,
      { id, recipient }: Pick<StoredDelivery, "id"> & { recipient: MailRecipient },
    ): Outgoing | { error: string } {
      const mailbox = mailboxOf(trip.run, news, recipient, domains);
      if ("error" in mailbox) return mailbox;
      const send = async () =>
        smtp.send({
          ...(await letterOf(trip, news, recipient, sources)),
          from: { name: from.name, address: from.address },
          to: { name: "", address: mailbox.address },
          messageId: `<${id}@${from.domain}>`,
          headers: AUTOMATIC,
        });
      return { run: trip.run, destination, endpoint: null, send };
    },
  };
}
