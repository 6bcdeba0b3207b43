// A whole list as a file that Excel opens correctly.
import { MOST_CSV_ROWS } from "@tripmate/contracts";
import type { Response } from "express";
import { writeCsv } from "hucre/csv";
import { HttpProblem } from "./problem.ts";

type Cell = string | number | boolean | Date | null | undefined;

interface List<Item, Column extends string> {
  /** Of the file, without its ending. */
  name: string;
  columns: readonly Column[];
  readPage: (paging: {
    limit: number;
    cursor: string | undefined;
  }) => Promise<{ found: Item[]; next: string | null }>;
  cellsOf: (item: Item) => Record<NoInfer<Column>, Cell>;
}

const PAGE_SIZE = 100;
/** A page of a scan may be short, so this also bounds a search that matches little. */
const MOST_PAGES = MOST_CSV_ROWS / PAGE_SIZE + 10;

const CONTROLS = /(?![\t\n])\p{Cc}/gu;
const FORMULA = /^\s*[=+\-@＝＋－＠]/;
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
/** The only letters in what Excel takes for a number, a date or a time. */
const LETTERS_OF_VALUES = new RegExp(`${MONTH}|[ap]m?|e`, "gi");
const LONGEST_STRING_IN_A_FORMULA = 255;

function looksLikeValue(text: string): boolean {
  if (/^\s*(true|false)\s*$/i.test(text)) return true;
  return /\p{Nd}/u.test(text) && !/[\p{L}"\n]/u.test(text.replace(LETTERS_OF_VALUES, ""));
}

/** Quoting does not stop Excel from running "=A1", or from making numbers of "007" and "3-4". */
function keptAsText(typed: string): string {
  const text = typed.replace(CONTROLS, "");
  if (!looksLikeValue(text)) return FORMULA.test(text) ? `'${text}` : text;
  return text.length > LONGEST_STRING_IN_A_FORMULA ? `'${text}` : `="${text}"`;
}

function written(cell: Cell) {
  // Excel reads an instant as a date only without its T and its zone.
  if (cell instanceof Date) return cell.toISOString().slice(0, 19).replace("T", " ");
  return typeof cell === "string" ? keptAsText(cell) : (cell ?? null);
}

function tooLarge(reason: string): HttpProblem {
  const detail = `${reason} Narrow it, as with created_after and created_before.`;
  return new HttpProblem(422, "export_too_large", detail);
}

/** Nothing is sent until every page has been read, so a file is never a part of its list. */
export async function sendCsv<Item, Column extends string>(
  response: Response,
  { name, columns, readPage, cellsOf }: List<Item, Column>,
): Promise<void> {
  const rows = [];
  let cursor: string | undefined;
  for (let pages = 0; pages === 0 || cursor; pages += 1) {
    if (response.closed) return;
    if (pages === MOST_PAGES) throw tooLarge("This export would search too many runs.");
    const { found, next } = await readPage({ limit: PAGE_SIZE, cursor });
    rows.push(...found.map(cellsOf).map((cells) => columns.map((each) => written(cells[each]))));
    if (rows.length > MOST_CSV_ROWS) throw tooLarge(`An export holds up to ${MOST_CSV_ROWS} rows.`);
    cursor = next ?? undefined;
  }
  const file = writeCsv([[...columns], ...rows], { bom: true });
  response.attachment(`${name}.csv`).send(`${file}\r\n`);
}
