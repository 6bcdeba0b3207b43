import type { Plan } from "@tripmate/contracts";
import type { Block, Line, Section } from "./document.ts";
import { STYLE } from "./html-style.ts";
import { layOut } from "./layout.ts";
import { oneLine, webLink } from "./text.ts";

const RIGHT_TO_LEFT = /^(ar|fa|he|ur)\b/i;

function escape(text: string): string {
  return oneLine(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

const badge = (text: string): string => ` <span class="mark">${escape(text)}</span>`;

function listItem({ lead, text, url, marks = [], detail }: Line): string {
  const href = webLink(url);
  const parts = [
    lead ? `<strong>${escape(lead)}:</strong> ` : "",
    href ? `<a href="${escape(href)}" rel="noopener noreferrer">${escape(text)}</a>` : escape(text),
    ...marks.map(badge),
    detail ? ` <span class="detail">${escape(detail)}</span>` : "",
  ];
  return `<li>${parts.join("")}</li>`;
}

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
      return `<ul>\n${block.lines.map(listItem).join("\n")}\n</ul>`;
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
