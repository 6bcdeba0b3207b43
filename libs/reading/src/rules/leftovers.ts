// Every clause is accounted for: what no rule has read is reported, unless it only frames the request.
import { spanOf, type Clause, type Sheet, type Word } from "../sheet.ts";
import { unread } from "../statement.ts";
import { AREA_WORDS, FRAMING_WORDS, FUNCTION_WORDS, NEGATIONS, setOf } from "./words.ts";

export const NOT_UNDERSTOOD = "These words were not understood.";
const MOST_REPORTED = 20;

function saysSomething({ lower }: Word): boolean {
  const isSmall = FUNCTION_WORDS.has(lower) || FRAMING_WORDS.has(lower) || AREA_WORDS.has(lower);
  return NEGATIONS.has(lower) || !isSmall;
}

export function unknownWords(sheet: Sheet, { words }: Clause): Word[] {
  return words.filter((word) => sheet.isFree(word) && saysSomething(word));
}

const PARTS_OF_A_TRIP = setOf(`
  add cut drop extend move remove replace shorten swap switch
  accommodation airport budget cities city class date dates day days flight flights hotel hotels night
  nights pace room rooms route sights stop stops time times transport
`);

/** In feedback, plain words about a part of the trip ask for a change: "a better flight time". */
export function unknownInFeedback(sheet: Sheet, clause: Clause): Word[] {
  const asksForSomething =
    sheet.isFree(clause) && clause.words.some(({ lower }) => PARTS_OF_A_TRIP.has(lower));
  return asksForSomething && !clause.text.endsWith(":")
    ? clause.words
    : unknownWords(sheet, clause);
}

/** From the first unknown word of a clause to its last, with the unread words on either side. */
function stretchOf(sheet: Sheet, clause: Clause, unknown: readonly Word[]): Word[] {
  const { words } = clause;
  const [first, last] = [unknown[0], unknown.at(-1)].map((word) =>
    word ? words.indexOf(word) : 0,
  );
  const isRead = (word: Word) => !sheet.isFree(word);
  const from = words.slice(0, first).findLastIndex(isRead) + 1;
  const until = words.slice(last).findIndex(isRead);
  const stretch = words.slice(from, until < 0 ? undefined : (last ?? 0) + until);
  const isLoose = (word: Word | undefined) =>
    word && /^(?:and|but|so|with|in|to|for|from|the|a|of|on|at)$/.test(word.lower);
  while (stretch.length > 1 && /^(?:and|but|so)$/.test(stretch[0]?.lower ?? "")) stretch.shift();
  while (stretch.length > 1 && isLoose(stretch.at(-1))) stretch.pop();
  return stretch;
}

/** `unknownIn` gives the words of a clause that its reader should have read. */
export function reportLeftovers(sheet: Sheet, reason: string, unknownIn = unknownWords): void {
  const left = sheet.clauses.flatMap((clause) => {
    const unknown = unknownIn(sheet, clause);
    return unknown.length > 0 ? [spanOf(...stretchOf(sheet, clause, unknown))] : [];
  });
  const isUntouched = (clause: Clause) =>
    clause.words.length > 0 &&
    !clause.text.endsWith(":") &&
    sheet.isFree(clause) &&
    unknownIn(sheet, clause).length === 0;
  const courtesies = sheet.clauses.filter(isUntouched).slice(0, MOST_REPORTED);
  for (const { words } of courtesies) {
    sheet.state(
      { kind: "context", reason: "It asks for nothing in particular." },
      spanOf(...words),
    );
  }
  const [first, ...others] = left.slice(MOST_REPORTED);
  for (const span of left.slice(0, MOST_REPORTED)) sheet.state(unread(reason), span);
  if (first) sheet.state(unread(reason), spanOf(first, others.at(-1) ?? first));
}
