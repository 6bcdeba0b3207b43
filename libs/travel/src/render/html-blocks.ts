// A document's sections as HTML.
import type { Block, Line, Section } from "./document.ts";
import { joined, oneLine, webLink } from "./text.ts";

export function escape(text: string): string {
  return oneLine(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

const RIGHT_TO_LEFT_LETTERS = /[\p{Script=Arabic}\p{Script=Hebrew}]/gu;

/** A browser goes by the first letter, which is wrong for an Arabic phrase that opens with "CO2e". */
function isolatedPhrase(phrase: string): string {
  const count = (letters: RegExp) => phrase.match(letters)?.length ?? 0;
  const isRightToLeft = 2 * count(RIGHT_TO_LEFT_LETTERS) > count(/\p{L}/gu);
  return `<bdi${isRightToLeft ? ' dir="rtl"' : ""}>${escape(phrase)}</bdi>`;
}

/** A plan mixes languages, and English words or a span of times must not be reordered in Arabic. */
export const isolated = (text: string): string => text.split(" · ").map(isolatedPhrase).join(" · ");

export const badge = (text: string): string => ` <bdi class="mark">${escape(text)}</bdi>`;

function link(text: string, url: string | null | undefined): string {
  const href = webLink(url);
  if (!href) return isolated(text);
  return `<a href="${escape(href)}" rel="noopener noreferrer">${isolated(text)}</a>`;
}

function afterLead({ text, url, marks = [], detail, action, under = [] }: Line): string {
  const closing = action && webLink(action.url) && link(action.text, action.url);
  const details = joined([detail && isolated(detail), closing]);
  const parts = [
    link(text, url),
    ...marks.map(badge),
    details ? ` <span class="detail">${details}</span>` : "",
    under.length > 0 ? list(under, bullet) : "",
  ];
  return parts.join("");
}

type Item = (line: Line) => string;

const bullet: Item = (line) =>
  (line.lead ? `<strong>${isolated(line.lead)}:</strong> ` : "") + afterLead(line);

/** Its time stands in a column of its own. */
const timetableRow: Item = (line) =>
  `${line.lead ? `<strong>${isolated(line.lead)}</strong> ` : ""}<div>${afterLead(line)}</div>`;

function list(lines: Line[], item: Item): string {
  return `<ul>\n${lines.map((line) => `<li>${item(line)}</li>`).join("\n")}\n</ul>`;
}

function tableRows(rows: string[][], tag: "td" | "th"): string {
  const cell = (text: string): string => `<${tag}>${isolated(text)}</${tag}>`;
  return rows.map((row) => `<tr>${row.map(cell).join("")}</tr>`).join("\n");
}

function renderBlock(block: Block, item: Item): string {
  switch (block.kind) {
    case "subheading":
      return `<h3>${isolated(block.text)}</h3>`;
    case "paragraph":
      return `<p>${isolated(block.text)}</p>`;
    case "aside":
      return `<p class="aside">${isolated(block.text)}</p>`;
    case "list":
      return list(block.lines, item);
    case "table":
      return `<table>
<thead>${tableRows([block.head], "th")}</thead>
<tbody>${tableRows(block.rows, "td")}</tbody>
<tfoot>${tableRows(block.foot, "td")}</tfoot>
</table>`;
  }
}

/** Each subheading opens a day, which is one element so that no page break cuts it. */
function renderBlocks(blocks: Block[]): string[] {
  const opening: string[] = [];
  const days: string[][] = [];
  for (const block of blocks) {
    if (block.kind === "subheading") days.push([]);
    const day = days.at(-1);
    if (day) day.push(renderBlock(block, timetableRow));
    else opening.push(renderBlock(block, bullet));
  }
  return [...opening, ...days.map((day) => `<div class="day">\n${day.join("\n")}\n</div>`)];
}

export function renderSection({ heading, tone, blocks }: Section): string {
  return `<section class="${tone}">
<h2>${escape(heading)}</h2>
${renderBlocks(blocks).join("\n")}
</section>`;
}
