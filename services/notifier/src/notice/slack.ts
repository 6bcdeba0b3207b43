// A notice in Block Kit, for an incoming webhook of Slack.
import { subjectOf, type Notice } from "./notice.ts";

/** Slack refuses the whole message if one text is longer. */
const LONGEST = { header: 150, field: 2000, section: 3000 };

/** Slack reads mentions, such as <!channel>, and links only between angle brackets. */
const escape = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function fitted(text: string, length: number): string {
  const escaped = escape(text);
  if (escaped.length <= length) return escaped;
  const withWholeCharacters = escaped.slice(0, length - 1).replace(/&\w*$|\p{Cs}$/u, "");
  return `${withWholeCharacters}…`;
}

/** Slack's own markup has no escape for * and _, so only our link is sent in it. */
const plain = (text: string, length = LONGEST.section) => ({
  type: "plain_text",
  text: fitted(text, length),
  emoji: false,
});

const section = (text: string) => ({ type: "section", text: plain(text) });

function factBlocks({ facts }: Notice) {
  const fields = facts.map(({ label, value }) => plain(`${label}: ${value}`, LONGEST.field));
  return fields.length > 0 ? [{ type: "section", fields }] : [];
}

function listBlocks({ list }: Notice) {
  if (!list) return [];
  const heading = list.isWarning ? `⚠️ ${list.heading}` : list.heading;
  return [section([heading, ...list.items.map((item) => `• ${item}`)].join("\n"))];
}

/** Not a button: Slack reports each press to the app, and an incoming webhook has none to listen. */
function linkBlocks({ link }: Notice) {
  if (!link) return [];
  const text = `*<${escape(link.url)}|${link.label}>*`;
  return [{ type: "section", text: { type: "mrkdwn", text, verbatim: true } }];
}

export function slackMessageOf(notice: Notice) {
  return {
    // For notifications, which show no blocks.
    text: escape(subjectOf(notice)),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: "header", text: plain(subjectOf(notice), LONGEST.header) },
      ...notice.paragraphs.map(section),
      ...listBlocks(notice),
      ...factBlocks(notice),
      ...linkBlocks(notice),
      ...notice.smallPrint.map((text) => ({ type: "context", elements: [plain(text)] })),
    ],
  };
}
