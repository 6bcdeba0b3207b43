import { printable } from "./text.ts";

/** JSON.stringify leaves these bare, and a terminal obeys them. */
const BARE_CONTROLS = /[\u007F-\u009F\u202A-\u202E\u2066-\u2069]/g;
const asEscape = (mark: string) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;

export function printJson(value: unknown, indent = 2): void {
  console.log(JSON.stringify(value, null, indent).replace(BARE_CONTROLS, asEscape));
}

/** Aligned columns. No cell can start a line of its own, and so pass for another row. */
export function printRows(rows: readonly (readonly string[])[]): void {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replace(/\s+/g, " ")));
  const widths = cells[0]?.map((_, at) => Math.max(...cells.map((row) => row[at]?.length ?? 0)));
  for (const row of cells) {
    const padded = row.map((cell, at) => cell.padEnd(widths?.[at] ?? 0));
    console.log(padded.join("  ").trimEnd());
  }
}

/** A line for each field that has a value. */
export function printFields(fields: Record<string, string | null | undefined>): void {
  printRows(Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

export function shorten(text: string, length = 60): string {
  const characters = Array.from(printable(text));
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}
