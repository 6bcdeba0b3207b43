// What one recipient's mail says, and what is attached to it.
import type { MailRecipient } from "@tripmate/contracts";
import { renderTravellersCalendar } from "@tripmate/travel/render/calendar";
import type { Store } from "@tripmate/platform";
import {
  calendarSequenceOf,
  travellersHtml,
  viewApproval,
  type LinkSigner,
} from "@tripmate/workflow";
import type { Attachment } from "nodemailer";
import { consoleLinkOf } from "../notice/console-link.ts";
import type { News } from "../notice/news.ts";
import { subjectOf, type Notice } from "../notice/notice.ts";
import { noticeOf, type Trip } from "../notice/wording.ts";
import { htmlOf, textOf } from "./body.ts";

export interface Letter {
  subject: string;
  text: string;
  html: string;
  attachments: Attachment[];
}

export interface LetterSources {
  store: Store;
  signer: LinkSigner;
  publicUrl: string;
}

function letterWith(notice: Notice, closing: string[], attachments: Attachment[] = []): Letter {
  const closed = { ...notice, smallPrint: [...closing, ...notice.smallPrint] };
  // A mail program would decode "=?utf-8?…?=" in a header to other text.
  const subject = subjectOf(notice).replaceAll("=?", "= ?");
  return { subject, text: textOf(closed), html: htmlOf(closed), attachments };
}

async function deliveredLetter(store: Store, trip: Trip, news: News): Promise<Letter> {
  const { run, plan } = trip;
  const notice = noticeOf(trip, news, null);
  if (!plan) return letterWith(notice, []);
  const page = { filename: "plan.html", content: await travellersHtml(store, run.tenant, plan) };
  const calendar = renderTravellersCalendar(plan, {
    id: run.id,
    stamp: new Date(run.updatedAt),
    sequence: calendarSequenceOf(run),
    exported: run.meta.exportedEvents,
  });
  if (calendar === null) return letterWith(notice, ["The whole plan is attached."], [page]);
  const attachments = [page, { filename: "plan.ics", content: calendar }];
  return letterWith(notice, ["The whole plan is attached, with its calendar."], attachments);
}

export async function letterOf(
  trip: Trip,
  news: News,
  recipient: MailRecipient,
  { store, signer, publicUrl }: LetterSources,
): Promise<Letter> {
  if (news.kind === "asking" && recipient.role === "approver") {
    const { personal_links } = viewApproval(trip.run, news.approval, { signer, links: "all" });
    const own = personal_links[recipient.position];
    const link = own ? { label: "Review and decide", url: own.review_url } : null;
    const warning = trip.requiresSignIn
      ? "You will be asked to sign in before you decide. Anybody with this link can read the draft."
      : "This link decides in your name, so do not forward this mail.";
    return letterWith(noticeOf(trip, news, link), [warning]);
  }
  if (news.kind === "question") {
    const notice = noticeOf(trip, news, consoleLinkOf(publicUrl, trip.run.id, news));
    const advice = "You can also answer where you asked for the trip, but not by replying.";
    return letterWith(notice, [advice]);
  }
  const isDelivered = news.kind === "ending" && news.ending === "completed";
  return isDelivered
    ? deliveredLetter(store, trip, news)
    : letterWith(noticeOf(trip, news, null), []);
}
