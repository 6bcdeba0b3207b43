// The words by which an agent from outside is asked for.
import { findAll, overlaps, pattern, type Span } from "@tripmate/travel/parse/text";
import type { Sheet } from "../sheet.ts";
import { section, type Setting } from "../statement.ts";
import { NEGATIONS } from "./words.ts";

const escaped = (keyword: string) => keyword.replaceAll(/[.*+?^${}()|[\]\\/]/g, "\\$&");
const phraseFor = (keyword: string) =>
  pattern`(?<![\p{L}\d])${escaped(keyword)}(?:e?s)?(?![\p{L}\d])`;

/** The keyword, and the words next to it that nothing else has read: "lounge access". */
function phraseAround(sheet: Sheet, keyword: Span): Span {
  const { words } = sheet.clauseOf(keyword);
  const joins = (at: number) => {
    const word = words[at];
    return word !== undefined && sheet.isFree(word) && !["and", "or", "but"].includes(word.lower);
  };
  let first = words.findIndex((word) => overlaps(word, keyword));
  let last = words.findLastIndex((word) => overlaps(word, keyword));
  while (joins(first - 1)) first -= 1;
  while (joins(last + 1)) last += 1;
  return { start: words[first]?.start ?? keyword.start, end: words[last]?.end ?? keyword.end };
}

function isDenied(sheet: Sheet, keyword: Span): boolean {
  const { words } = sheet.clauseOf(keyword);
  return words.some(({ end, lower }) => end <= keyword.start && NEGATIONS.has(lower));
}

/** Runs last, so that it takes no word from another reading. `asides` ask nothing of this trip. */
export function readKeywords(
  sheet: Sheet,
  { agents = [] }: Setting,
  asides: readonly Span[],
): void {
  for (const { name, keywords = [] } of agents) {
    const found = keywords
      .flatMap((keyword) => findAll(sheet.text, phraseFor(keyword)))
      .find((span) => !asides.some((aside) => overlaps(aside, span)) && !isDenied(sheet, span));
    if (found) sheet.state(section(name), phraseAround(sheet, found));
  }
}
