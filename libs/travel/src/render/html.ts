import type { Plan } from "@tripmate/contracts";
import type { Block, Line, Section } from "./document.ts";
import { STYLE } from "./html-style.ts";
import { layOut } from "./layout.ts";
import { joined, oneLine, webLink } from "./text.ts";

const RIGHT_TO_LEFT = /^(ar|fa|he|ur)\b/i;

function escape(text: string): string {
  return oneLine(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

const badge = (text: string): string => ` <span class="mark">${escape(text)}</span>`;

function link(text: string, url: string | null | undefined): string {
  const href = webLink(url);
  if (!href) return escape(text);
  return `<a href="${escape(href)}" rel="noopener noreferrer">${escape(text)}</a>`;
}

function listItem(line: Line): string {
  const { lead, text, url, marks = [], detail, action, under = [] } = line;
  const closing = action && webLink(action.url) && link(action.text, action.url);
  const details = joined([detail && escape(detail), closing]);
  const parts = [
    lead ? `<strong>${escape(lead)}:</strong> ` : "",
    link(text, url),
    ...marks.map(badge),
    details ? ` <span class="detail">${details}</span>` : "",
    under.length > 0 ? list(under) : "",
  ];
  return `<li>${parts.join("")}</li>`;
}

const list = (lines: Line[]): string => `<ul>\n${lines.map(listItem).join("\n")}\n</ul>`;

function tableRows(rows: string[][], tag: "td" | "th"): string {
  const cell = (text: string): string => `<${tag}>${escape(text)}</${tag}>`;
  return rows.map((row) => `<tr>${row.map(cell).join("")}</tr>`).join("\n");
}

function renderBlock(block: Block): string {
  switch (block.kind) {
    case "subheading":
      return `<h3>${escape(block.text)}</h3>`;
    case "paragraph":
      return `<p>${escape(block.text)}</p>`;
    case "aside":
      return `<p class="aside">${escape(block.text)}</p>`;
    case "list":
      return list(block.lines);
    case "table":
      return `<table>
<thead>${tableRows([block.head], "th")}</thead>
<tbody>${tableRows(block.rows, "td")}</tbody>
<tfoot>${tableRows(block.foot, "td")}</tfoot>
</table>`;
  }
}

function renderSection({ heading, tone, blocks }: Section): string {
  return `<section class="${tone}">
<h2>${escape(heading)}</h2>
${blocks.map(renderBlock).join("\n")}
</section>`;
}

/** One printable page that loads nothing and runs nothing, even when saved to a file. */
export function renderHtml(plan: Plan): string {
  const { title, mark, sections } = layOut(plan);
  return `<!doctype html>
<html lang="${escape(plan.language)}" dir="${RIGHT_TO_LEFT.test(plan.language) ? "rtl" : "ltr"}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escape(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${escape(title)}${mark ? badge(mark) : ""}</h1>
${sections.map(renderSection).join("\n")}
</main>
</body>
</html>
`;
}
