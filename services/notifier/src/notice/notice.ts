import { oneLine } from "@tripmate/travel/render/text";

/** What a person is told of an event, as plain text that each format must escape. */
export interface Notice {
  /** What happened, such as "Approval needed". */
  headline: string;
  /** The plan's, if there is one. */
  title: string | null;
  paragraphs: string[];
  facts: { label: string; value: string }[];
  list: { heading: string; items: string[]; isWarning: boolean } | null;
  link: { label: string; url: string } | null;
  smallPrint: string[];
}

/** These keep a notice within what Slack and Teams take, and short enough for a phone. */
const LONGEST = { title: 120, paragraph: 580, line: 380 };
const MOST_ITEMS = 6;

export function clip(text: string, length: number): string {
  const line = oneLine(text);
  if (line.length <= length) return line;
  return `${line.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`;
}

function firstItems(items: string[]): string[] {
  const shown = items.slice(0, MOST_ITEMS).map((item) => clip(item, LONGEST.line));
  const hidden = items.length - shown.length;
  return hidden > 0 ? [...shown, `And ${hidden} more.`] : shown;
}

/** Each text becomes one short line, so that nobody's words can pass for a part of the notice. */
export function tidied(notice: Notice): Notice {
  const { title, paragraphs, facts, list } = notice;
  return {
    ...notice,
    title: clip(title ?? "", LONGEST.title) || null,
    paragraphs: paragraphs.map((text) => clip(text, LONGEST.paragraph)).filter(Boolean),
    facts: facts.map(({ label, value }) => ({ label, value: clip(value, LONGEST.line) })),
    list: list?.items.length ? { ...list, items: firstItems(list.items) } : null,
  };
}

export const subjectOf = ({ headline, title }: Notice) =>
  title ? `${headline}: ${title}` : headline;
