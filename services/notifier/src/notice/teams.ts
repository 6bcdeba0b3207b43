// A notice as an Adaptive Card, for a Workflows webhook of Microsoft Teams.
import { subjectOf, type Notice } from "./notice.ts";

const BOLD = { weight: "Bolder" };

/**
 * Unlike a TextBlock or a FactSet, a TextRun is never read as Markdown. Two braces in it would
 * still call a function, as in {{DATE(…)}}.
 */
const run = (text: string, style: object = {}) => ({
  type: "TextRun",
  text: text.replaceAll(/\{(?=\{)/g, "{ "),
  ...style,
});

function line(inlines: ReturnType<typeof run>[], spacing: "Default" | "None" = "Default") {
  return { type: "RichTextBlock", inlines, spacing };
}

function listLines({ list }: Notice) {
  if (!list) return [];
  return [
    line([run(list.heading, { ...BOLD, color: list.isWarning ? "Attention" : "Default" })]),
    ...list.items.map((item) => line([run(`• ${item}`)], "None")),
  ];
}

export function teamsMessageOf(notice: Notice) {
  const { paragraphs, facts, link, smallPrint } = notice;
  const content = {
    type: "AdaptiveCard",
    version: "1.4",
    body: [
      line([run(subjectOf(notice), { ...BOLD, size: "Medium" })]),
      ...paragraphs.map((text) => line([run(text)])),
      ...listLines(notice),
      ...facts.map(({ label, value }, at) =>
        line([run(`${label}: `, BOLD), run(value)], at === 0 ? "Default" : "None"),
      ),
      ...smallPrint.map((text) => line([run(text, { size: "Small", isSubtle: true })])),
    ],
    actions: link ? [{ type: "Action.OpenUrl", title: link.label, url: link.url }] : [],
  };
  const card = {
    contentType: "application/vnd.microsoft.card.adaptive",
    contentUrl: null,
    content,
  };
  return { type: "message", attachments: [card] };
}
