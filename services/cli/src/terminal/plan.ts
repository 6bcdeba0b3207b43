import { styleText } from "node:util";
import type { Plan } from "@tripmate/contracts";
import type { Block, Line, Section } from "@tripmate/travel/render/document";
import { layOut } from "@tripmate/travel/render/layout";
import { oneLine, webLink } from "@tripmate/travel/render/text";
import wrapAnsi from "wrap-ansi";
import { printable } from "./text.ts";

export interface Screen {
  readonly width: number;
  readonly colour: boolean;
}

type Style = Parameters<typeof styleText>[0];

const WIDEST = 100;
const HEADING_STYLES: Record<Section["tone"], Style> = {
  plain: ["bold", "cyan"],
  warning: ["bold", "red"],
  small: "dim",
};

export function screenOf(stream: NodeJS.WriteStream): Screen {
  if (!stream.isTTY) return { width: WIDEST, colour: false };
  return { width: Math.min(stream.columns || WIDEST, WIDEST), colour: stream.hasColors() };
}

/** The only way by which a plan's text reaches the screen. */
function paint(screen: Screen, text: string, style?: Style): string {
  const plain = oneLine(printable(text));
  return style && screen.colour ? styleText(style, plain, { validateStream: false }) : plain;
}

function wrap(screen: Screen, text: string, bullet = ""): string {
  const lines = wrapAnsi(text, screen.width - bullet.length).split("\n");
  return bullet + lines.join(`\n${" ".repeat(bullet.length)}`);
}

export function renderParagraph(text: string, screen: Screen): string {
  return wrap(screen, paint(screen, text), "  ");
}

function listItem(screen: Screen, line: Line, withLink: boolean, bullet = "  • "): string {
  const { lead, text, url, marks = [], detail, action, under = [] } = line;
  const address = webLink(action?.url);
  const parts = [
    lead && paint(screen, `${lead}:`, "bold"),
    paint(screen, text),
    marks.length > 0 && paint(screen, `(${marks.join(", ")})`, "dim"),
    detail && paint(screen, `— ${detail}`),
    withLink && paint(screen, webLink(url) ?? "", "dim"),
    action && address && paint(screen, `· ${action.text}: ${address}`, "dim"),
  ];
  const own = wrap(screen, parts.filter(Boolean).join(" "), bullet);
  return [own, ...under.map((one) => listItem(screen, one, withLink, "    ◦ "))].join("\n");
}

/** A row's name and figure line up in two columns; the cells between them go underneath. */
function table(screen: Screen, rows: string[][], foot: string[][]): string {
  const widest = (column: number) =>
    Math.max(...[...rows, ...foot].map((row) => paint(screen, row.at(column) ?? "").length));
  const tableRow = (row: string[], style?: Style) => {
    const [name = "", ...notes] = row.map((cell) => paint(screen, cell));
    const figure = notes.pop() ?? "";
    const gap = " ".repeat(widest(0) - name.length + widest(-1) - figure.length + 2);
    const lines = notes
      .filter(Boolean)
      .map((note) => wrap(screen, paint(screen, note, "dim"), "    "));
    return [`  ${paint(screen, name, style)}${gap}${paint(screen, figure, style)}`, ...lines];
  };
  const lines = [...rows.map((row) => tableRow(row)), ...foot.map((row) => tableRow(row, "bold"))];
  return lines.flat().join("\n");
}

function renderBlock(screen: Screen, block: Block, tone: Section["tone"]): string {
  switch (block.kind) {
    case "subheading":
      return wrap(screen, paint(screen, block.text, "bold"), "  ");
    case "paragraph":
      return renderParagraph(block.text, screen);
    case "aside":
      return wrap(screen, paint(screen, block.text, "italic"), "  ");
    case "list":
      // Addresses would drown the plan, so only the sources and where to book keep theirs.
      return block.lines.map((line) => listItem(screen, line, tone === "small")).join("\n");
    case "table":
      return table(screen, block.rows, block.foot);
  }
}

/** The same content as the Markdown export, wrapped and without markup. */
export function renderForTerminal(plan: Plan, screen: Screen): string {
  const { title, mark, sections } = layOut(plan);
  const parts = sections.map(({ heading, tone, blocks }) => {
    const body = blocks.map((block) => renderBlock(screen, block, tone));
    return [paint(screen, heading, HEADING_STYLES[tone]), ...body].join("\n");
  });
  const headline = paint(screen, mark ? `${title} (${mark})` : title, ["bold", "underline"]);
  return [wrap(screen, headline), ...parts].join("\n\n");
}
