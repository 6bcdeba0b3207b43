// HTML as text for a model: a table's row stays on one line, with " | " between its cells.
import { compile, type DomNode, type FormatCallback } from "html-to-text";

/** A longer one is a tracking link, which would cost more to read than the mail. */
const LONGEST_LINK = 120;
const MOST_SPANNED = 50;
const CELL_END = "\u001f";

const childrenNamed = (node: DomNode, ...names: string[]) =>
  node.children.filter(({ name }) => name !== undefined && names.includes(name));

function attributeOf(node: DomNode, name: string): string | undefined {
  return (node.attribs as Record<string, string> | undefined)?.[name];
}

function spanOf(cell: DomNode, attribute: "colspan" | "rowspan"): number {
  return Math.min(Math.max(Number(attributeOf(cell, attribute)) || 1, 1), MOST_SPANNED);
}

function holdsTable({ children }: DomNode): boolean {
  return children.some(
    (child) => child.type === "tag" && (child.name === "table" || holdsTable(child)),
  );
}

/** Each row's cells, with null where a merged cell reaches in from the left or from above. */
function gridOf(table: DomNode): (DomNode | null)[][] {
  const groups = childrenNamed(table, "thead", "tbody", "tfoot", "tr");
  const rows = groups.flatMap((group) =>
    group.name === "tr" ? group : childrenNamed(group, "tr"),
  );
  const grid = rows.map((): (DomNode | null)[] => []);
  for (const [at, row] of rows.entries()) {
    let column = 0;
    for (const cell of childrenNamed(row, "td", "th")) {
      while (grid[at]?.[column] !== undefined) column += 1;
      const end = column + spanOf(cell, "colspan");
      for (const covered of grid.slice(at, at + spanOf(cell, "rowspan"))) {
        for (let next = column; next < end; next += 1) covered[next] = null;
      }
      grid[at]?.splice(column, 1, cell);
    }
  }
  return grid.map((row) => Array.from(row, (cell) => cell ?? null));
}

/** Mail is often untidy, and what stands outside any cell must not be lost. */
function isTidy(node: DomNode): boolean {
  return node.children.every((child) => {
    if (child.type === "text") return !child.data?.trim();
    if (child.type === "comment" || child.name === "colgroup" || child.name === "col") return true;
    if (node.name === "tr") return child.name === "td" || child.name === "th";
    return ["thead", "tbody", "tfoot", "tr"].includes(child.name ?? "") && isTidy(child);
  });
}

function joinCells(row: string): string {
  const cells = row.split(CELL_END).map((cell) => cell.trim().replaceAll(/\s*\n\s*/g, "; "));
  return cells.slice(0, cells.findLastIndex(Boolean) + 1).join(" | ");
}

const formatTable: FormatCallback = (table, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 1 });
  if (!isTidy(table)) walk(table.children, builder);
  for (const row of isTidy(table) ? gridOf(table) : []) {
    const cells = row.filter((cell) => cell !== null);
    // Mail is laid out with tables in tables, whose rows are no records.
    if (row.length === 1 || cells.some(holdsTable)) {
      walk(cells, builder);
      continue;
    }
    builder.openBlock({ leadingLineBreaks: 1 });
    for (const cell of row) {
      walk(cell?.children ?? [], builder);
      builder.addLiteral(CELL_END);
    }
    builder.closeBlock({ trailingLineBreaks: 1, blockTransform: joinCells });
  }
  builder.closeBlock({ trailingLineBreaks: 2 });
};

const formatLink: FormatCallback = (link, walk, builder) => {
  const address = attributeOf(link, "href") ?? "";
  walk(link.children, builder);
  const isShown = link.children.some(({ data }) => data?.includes(address));
  if (/^https?:/.test(address) && address.length <= LONGEST_LINK && !isShown) {
    builder.addInline(` (${address})`);
  }
};

const asLine = { format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } };
/** A price that is struck out is not the price. */
const asStruckOut = { format: "inlineSurround", options: { prefix: "~~", suffix: "~~" } };

const convert = compile({
  wordwrap: false,
  // Mail is padded with spaces that do not break, or that show nothing.
  whitespaceCharacters: " \t\r\n\f\u00a0\u200b",
  baseElements: { selectors: [] },
  formatters: { formatTable, formatLink },
  selectors: [
    { selector: "table", format: "formatTable" },
    { selector: "a", format: "formatLink" },
    ...["img", "title"].map((selector) => ({ selector, format: "skip" })),
    ...["td", "th", "td > p", "th > p", "dt", "dd", "caption"].map((selector) => ({
      selector,
      ...asLine,
    })),
    ...["s", "del", "strike", '[style*="line-through"]'].map((selector) => ({
      selector,
      ...asStruckOut,
    })),
    ...[1, 2, 3, 4, 5, 6].map((level) => ({
      selector: `h${level}`,
      options: { uppercase: false },
    })),
  ],
});

export function textOfHtml(html: string): string {
  return convert(html)
    .replaceAll(/\n{3,}/g, "\n\n")
    .trim();
}
