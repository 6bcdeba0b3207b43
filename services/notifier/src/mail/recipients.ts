// Who is mailed about what, and at which address. Pure.
import type { MailRecipient } from "@tripmate/contracts";
import { approversOf, type TripRun } from "@tripmate/workflow";
import { parseMailbox, type Mailbox } from "@tripmate/workflow/mailbox";
import type { News } from "../notice/news.ts";
import { isListed } from "./domains.ts";

/** A chat handle, such as "@ana", is not. */
const isMeantAsAddress = (name: string) => /\S@\S/.test(name);

/** The same for the addresses that reach one person: in any case, and with any +tag. */
const inboxOf = ({ address }: Mailbox) => address.toLowerCase().replace(/\+[^@]*/, "");

function inboxNamedBy(name: string | null | undefined): string | null {
  const mailbox = parseMailbox(name ?? "");
  return mailbox && inboxOf(mailbox);
}

function approversToAsk({ meta }: TripRun, news: News & { kind: "asking" }): MailRecipient[] {
  const { asking, approval, at } = news;
  const names = approversOf(meta.options, approval);
  const firstAdded = approversOf(meta.options, { ...approval, escalatedAt: undefined }).length;
  const remindsAdded = asking === "reminded" && (approval.escalatedAt ?? Infinity) < at;
  const isConcerned = (position: number) =>
    position < firstAdded ? asking !== "escalated" : asking === "escalated" || remindsAdded;
  const inboxes = names.map((name) => inboxNamedBy(name) ?? name);
  return names.flatMap((name, position) => {
    const isFirstMention = inboxes.indexOf(inboxNamedBy(name) ?? name) === position;
    const isAsked = isMeantAsAddress(name) && isFirstMention && isConcerned(position);
    return isAsked ? [{ role: "approver", position }] : [];
  });
}

/** One whose address will be refused is among them, so that the log says why no mail came. */
export function recipientsOf(run: TripRun, news: News): MailRecipient[] {
  if (news.kind === "asking") return approversToAsk(run, news);
  return news.kind !== "decision" && run.meta.requester?.email ? [{ role: "requester" }] : [];
}

function nameOf({ meta }: TripRun, news: News, recipient: MailRecipient) {
  if (recipient.role === "requester") return meta.requester?.email;
  if (news.kind !== "asking") return null;
  return approversOf(meta.options, news.approval)[recipient.position];
}

export function mailboxOf(
  run: TripRun,
  news: News,
  recipient: MailRecipient,
  domains: readonly string[],
): Mailbox | { error: string } {
  const mailbox = parseMailbox(nameOf(run, news, recipient) ?? "");
  if (!mailbox) return { error: "address_invalid" };
  if (!isListed(mailbox, domains)) return { error: "domain_refused" };
  const { requester, submitter, policyVersion } = run.meta;
  const submitterNames = policyVersion === undefined ? [] : (submitter?.names ?? []);
  const askers = [requester?.id, requester?.name, requester?.email, ...submitterNames];
  const isRequester = askers.map(inboxNamedBy).includes(inboxOf(mailbox));
  return recipient.role === "approver" && isRequester ? { error: "own_request" } : mailbox;
}
