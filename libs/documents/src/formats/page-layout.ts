// A PDF has no lines or tables, only pieces of text at positions, and in any order.

/** In points, from the top left of the page to the start of the piece's baseline. */
export interface PlacedText {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  /** False for a watermark or a note up the margin. */
  isLevel: boolean;
  isRightToLeft: boolean;
}

/** Pages are at most this many characters wide, whatever their size. */
const MOST_COLUMNS = 160;
const POINTS_PER_COLUMN = 5;
/** In multiples of the text's size. */
const GAP = { word: 0.12, column: 0.8, sameLine: 0.5, paragraph: 2.2 };

interface Line {
  y: number;
  size: number;
  pieces: PlacedText[];
}

function linesOf(pieces: PlacedText[]): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces.toSorted((a, b) => a.y - b.y)) {
    const { y, size } = piece;
    const line = lines.at(-1);
    if (line && y - line.y <= Math.min(size, line.size) * GAP.sameLine) line.pieces.push(piece);
    else lines.push({ y, size, pieces: [piece] });
  }
  return lines;
}

/** Pieces that are far apart start at their own column, so that an empty cell stays empty. */
function writeLine({ pieces }: Line, columnAt: (x: number) => number): string {
  const isRightToLeft = pieces.filter((piece) => piece.isRightToLeft).length > pieces.length / 2;
  const ordered = pieces.toSorted((a, b) => a.x - b.x);
  if (isRightToLeft) return ordered.reduce((line, { text }) => `${text} ${line}`, "").trim();

  let line = "";
  let last: PlacedText | undefined;
  for (const piece of ordered) {
    const { text, x, size } = piece;
    // Some programs make text bold by printing it twice.
    if (last?.text === text && x - last.x < size * GAP.word) continue;
    const gap = last ? (x - last.x - last.width) / Math.min(size, last.size) : Infinity;
    if (gap > GAP.column) line = (last ? `${line}  ` : "").padEnd(columnAt(x));
    else if (gap > GAP.word) line = `${line.trimEnd()} `;
    line += text;
    last = piece;
  }
  return line.trimEnd();
}

/** The page as it looks, in plain text. Empty if it has none. */
export function layOut(all: PlacedText[]): string {
  const pieces = all.filter(({ text }) => text.trim());
  const level = pieces.filter(({ isLevel }) => isLevel);
  const left = level.reduce((least, { x }) => Math.min(least, x), Infinity);
  const right = level.reduce((most, { x }) => Math.max(most, x), left);
  const columnWidth = Math.max(POINTS_PER_COLUMN, (right - left) / MOST_COLUMNS);
  const columnAt = (x: number) => Math.round((x - left) / columnWidth);

  const lines = linesOf(level);
  const written = lines.map((line, at) => {
    const above = lines[at - 1];
    const isNewParagraph = above && line.y - above.y > line.size * GAP.paragraph;
    return (isNewParagraph ? "\n" : "") + writeLine(line, columnAt);
  });
  const slanted = pieces.filter(({ isLevel }) => !isLevel).map(({ text }) => text);
  return [...written, ...slanted].join("\n");
}
