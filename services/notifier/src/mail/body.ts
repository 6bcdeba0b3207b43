// A notice as the two bodies of a mail.
import { escape } from "@tripmate/travel/render/html-blocks";
import { subjectOf, type Notice } from "../notice/notice.ts";

export function textOf(notice: Notice): string {
  const { paragraphs, facts, list, link, smallPrint } = notice;
  const blocks = [
    subjectOf(notice),
    ...paragraphs,
    list && [`${list.heading}:`, ...list.items.map((item) => `- ${item}`)].join("\n"),
    facts.map(({ label, value }) => `${label}: ${value}`).join("\n"),
    link && `${link.label}:\n${link.url}`,
    smallPrint.join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** Inline, since many mail programs drop style sheets. */
const STYLE = {
  body: "margin:0;background:#ffffff;color:#1f2328",
  page:
    "max-width:560px;margin:0 auto;padding:24px 16px;overflow-wrap:anywhere;" +
    "font:16px/1.5 -apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif",
  headline: "margin:0 0 4px;color:#57606a;font-weight:600",
  title: "margin:0 0 16px;font-size:22px;line-height:1.25",
  paragraph: "margin:0 0 16px",
  facts: "width:100%;margin:0 0 16px;border-collapse:collapse",
  label:
    "width:1%;padding:6px 16px 6px 0;border-top:1px solid #e4e7eb;color:#57606a;" +
    "font-weight:400;text-align:left;vertical-align:top;white-space:nowrap",
  value: "padding:6px 0;border-top:1px solid #e4e7eb",
  list: "margin:0 0 16px;padding:12px 16px;border-radius:8px;background:#f3f5f7",
  warning: "margin:0 0 16px;padding:12px 16px;border-radius:8px;background:#fff1e0",
  items: "margin:4px 0 0;padding-left:20px",
  button:
    "display:inline-block;padding:12px 24px;border-radius:8px;background:#14594f;" +
    "color:#ffffff;font-weight:600;text-decoration:none",
  smallPrint: "margin:0 0 4px;color:#57606a;font-size:14px",
};

function element(tag: string, style: keyof typeof STYLE, text: string): string {
  return `<${tag} dir="auto" style="${STYLE[style]}">${escape(text)}</${tag}>`;
}

function headingHtml({ headline, title }: Notice): string {
  if (!title) return element("h1", "title", headline);
  return element("p", "headline", headline) + element("h1", "title", title);
}

function factsHtml({ facts }: Notice): string {
  const rows = facts.map(
    ({ label, value }) =>
      `<tr>${element("th", "label", label)}${element("td", "value", value)}</tr>`,
  );
  return rows.length > 0 ? `<table style="${STYLE.facts}">${rows.join("\n")}</table>` : "";
}

function listHtml({ list }: Notice): string {
  if (!list) return "";
  const items = list.items.map((item) => `<li>${escape(item)}</li>`);
  return `<div style="${list.isWarning ? STYLE.warning : STYLE.list}">
<strong>${escape(list.heading)}</strong>
<ul style="${STYLE.items}">${items.join("\n")}</ul>
</div>`;
}

function linkHtml({ link }: Notice): string {
  if (!link) return "";
  const button = `<a href="${escape(link.url)}" style="${STYLE.button}">${escape(link.label)}</a>`;
  return `<p style="${STYLE.paragraph}">${button}</p>`;
}

export function htmlOf(notice: Notice): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(subjectOf(notice))}</title>
</head>
<body style="${STYLE.body}">
<div style="${STYLE.page}">
${headingHtml(notice)}
${notice.paragraphs.map((text) => element("p", "paragraph", text)).join("\n")}
${listHtml(notice)}
${factsHtml(notice)}
${linkHtml(notice)}
${notice.smallPrint.map((text) => element("p", "smallPrint", text)).join("\n")}
</div>
</body>
</html>
`;
}
