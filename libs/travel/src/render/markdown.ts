import type { Plan } from "@tripmate/contracts";
import type { Block, Line } from "./document.ts";
import { layOut } from "./layout.ts";
import { oneLine, webLink } from "./text.ts";

const WORD = String.raw`[\p{L}\p{N}]`;

/** Characters that are markup where they stand. Elsewhere they keep their plain form. */
const MARKUP = new RegExp(
  [
    /[\\`*[\]|~]/.source,
    `(?<!${WORD})_|_(?!${WORD})`, // Emphasis, which cannot start inside a word.
    /<(?! )/.source, // A tag.
    /&(?=#?\w{1,32};)/.source, // An entity.
    /:(?=\/\/)|(?<=www)\.|(?<=\S)@/.source, // A bare address, which would become a link.
    /#$/.source, // A heading's closing mark.
  ].join("|"),
  "giu",
);
const BLOCK_MARK = /^[#>+=-]|(?<=^\d{1,9})[.)](?= |$)/;

/** For text that never starts a line. */
const escapeInline = (text: string): string => oneLine(text).replace(MARKUP, "\\$&");
const escape = (text: string): string => escapeInline(text).replace(BLOCK_MARK, "\\$&");

function link(text: string, url: string | null | undefined): string {
  const href = webLink(url)?.replace(/[()\\|`]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return href ? `[${escape(text)}](${href})` : escape(text);
}

function listItem(line: Line): string {
  const { lead, text, url, marks = [], detail, action, under = [] } = line;
  const parts = [
    lead ? `**${escape(lead)}:** ` : "",
    link(text, url),
    marks.length > 0 ? ` (${escape(marks.join(", "))})` : "",
    detail ? ` — ${escapeInline(detail)}` : "",
    action && webLink(action.url) ? ` · ${link(action.text, action.url)}` : "",
    ...under.map((own) => `\n  ${listItem(own)}`),
  ];
  return `- ${parts.join("")}`;
}

const tableRow = (cells: string[]): string => `| ${cells.join(" | ")} |`;

function renderBlock(block: Block): string {
  switch (block.kind) {
    case "subheading":
      return `### ${escape(block.text)}`;
    case "paragraph":
      return escape(block.text);
    case "aside":
      return `> ${escape(block.text)}`;
    case "list":
      return block.lines.map(listItem).join("\n");
    case "table": {
      const last = block.head.length - 1;
      const rows = [
        block.head.map(escape),
        block.head.map((_, column) => (column === last ? "---:" : "---")),
        ...block.rows.map((row) => row.map(escape)),
        ...block.foot.map((row) => row.map((cell) => cell && `**${escape(cell)}**`)),
      ];
      return rows.map(tableRow).join("\n");
    }
  }
}

export function renderMarkdown(plan: Plan): string {
  const { title, mark, sections } = layOut(plan);
  const parts = [
    `# ${escape(title)}${mark ? ` (${mark})` : ""}`,
    ...sections.flatMap(({ heading, blocks }) => [
      `## ${escape(heading)}`,
      ...blocks.map(renderBlock),
    ]),
  ];
  return `${parts.join("\n\n")}\n`;
}
