import { readXlsx, writeCsv, type Sheet, type Workbook } from "hucre";
import { UnreadableDocument, type Document } from "../document.ts";
import { READING_LIMITS } from "../limits.ts";
import { textOfCell } from "./cell-text.ts";
import { checkOfficeFile } from "./office.ts";

/** The library's words for a sheet that is only a chart, and for one too wide and long to hold. */
const NO_CELLS = /missing worksheet file for sheet "(?<name>.*)"$/;
const TOO_MANY_CELLS = /^Sheet "(?<name>.*)" spans \d+ rows/;

async function open(bytes: Uint8Array, skipped: string[] = []): Promise<[Workbook, string[]]> {
  try {
    const sheets = ({ name }: { name: string }) => !skipped.includes(name);
    return [await readXlsx(bytes, { readStyles: true, sheets }), skipped];
  } catch (error) {
    const message = error instanceof Error ? error.message : "";
    const chart = NO_CELLS.exec(message)?.groups?.["name"];
    if (chart && !skipped.includes(chart)) return open(bytes, [...skipped, chart]);
    const vast = TOO_MANY_CELLS.exec(message)?.groups?.["name"];
    if (!vast) throw error;
    throw new UnreadableDocument(`spans too many cells in "${vast}". Delete its unused rows.`);
  }
}

/** A formula that was never worked out, as in a file that a program wrote, is shown as typed. */
function rowsOf({ rows, cells }: Sheet, is1904: boolean): string[][] {
  const texts = rows.map((row, rowAt) =>
    row.map((value, columnAt) => {
      const cell = cells?.get(`${rowAt},${columnAt}`);
      if (value === null && cell?.formula) return `=${cell.formula}`;
      return textOfCell(value, cell?.style?.numFmt ?? "", is1904);
    }),
  );
  const filled = texts.filter((row) => row.some(Boolean));
  const width = filled.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
  return filled.map((row) => row.slice(0, width));
}

/** Each sheet as CSV, under a line with its name. */
export async function readWorkbook(bytes: Uint8Array): Promise<Document> {
  checkOfficeFile(bytes, "xlsx");
  const [workbook, charts] = await open(bytes);
  if (workbook.sheets.length > READING_LIMITS.sheets) {
    throw new UnreadableDocument(`has over ${READING_LIMITS.sheets} sheets.`);
  }

  let text = "";
  const sheets: Document["sheets"] = [];
  for (const sheet of workbook.sheets) {
    const rows = rowsOf(sheet, workbook.dateSystem === "1904");
    if (rows.length === 0) continue;
    const label = sheet.hidden || sheet.veryHidden ? "Hidden sheet" : "Sheet";
    text += `${text && "\n"}[${label}: ${sheet.name}]\n`;
    const start = text.length;
    text += `${writeCsv(rows, { lineSeparator: "\n" })}\n`;
    sheets.push({ name: sheet.name, start, end: text.length });
  }
  const warnings = charts.map((name) => `The sheet "${name}" has no cells, and may be a chart.`);
  return { text, sheets, ...(warnings.length > 0 && { warnings }) };
}
