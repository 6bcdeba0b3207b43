import { printable, say } from "./text.ts";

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

/** Each heading, with the way to fill its cell. */
export type Columns<Item> = Record<string, (item: Item) => string>;

export function printTable<Item>(items: readonly Item[], columns: Columns<Item>): void {
  const rows = items.map((item) => Object.values(columns).map((cell) => cell(item)));
  printRows([Object.keys(columns), ...rows]);
}

/** A page as the API gave it, or as a table. */
export function printPage<Item>(
  page: { data: Item[]; next_cursor: string | null },
  { json }: { json?: true },
  columns: Columns<Item>,
): void {
  if (json) {
    printJson(page);
    return;
  }
  if (page.data.length > 0) printTable(page.data, columns);
  else say(page.next_cursor ? "None found so far." : "None found.");
  if (page.next_cursor) say(`For more, add --cursor ${page.next_cursor}`);
}

/** Byte for byte, with its byte order mark, unless it goes to a terminal. */
export async function printFile(reply: Response): Promise<void> {
  const bytes = Buffer.from(await reply.arrayBuffer());
  process.stdout.write(process.stdout.isTTY ? printable(bytes.toString()) : bytes);
}

/** A line for each field that has a value. */
export function printFields(fields: Record<string, string | null | undefined>): void {
  printRows(Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

export function shorten(text: string, length = 60): string {
  const characters = Array.from(printable(text));
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}
