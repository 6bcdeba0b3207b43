// Finds where in the text each mark's quote stands.
import type { Span } from "@tripmate/travel/parse/text";
import { SourceText } from "../source-text.ts";
import type { Mark } from "./question.ts";

const MOST_MARKS = 80;

function splitsAWord(text: string, at: number): boolean {
  return /^(?:\p{sc=Latin}{2}|\d\d)$/u.test(text.slice(Math.max(0, at - 1), at + 1));
}

/** Where a quote stands as whole words: for choice, after the mark before it. */
function findQuote(text: string, quote: string, from: number): Span | undefined {
  const literal = new SourceText(quote).text.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  if (!literal) return undefined;
  // A look-ahead finds overlapping occurrences too.
  const occurrence = new RegExp(`(?=(${literal.replace(/\s/g, "\\s")}))`, "giu");
  const spans = [...text.matchAll(occurrence)]
    .map(({ 1: words = "", index }) => ({ start: index, end: index + words.length }))
    .filter(({ start, end }) => !splitsAWord(text, start) && !splitsAWord(text, end));
  return spans.find(({ start }) => start >= from) ?? spans.at(-1);
}

/** A mark has no span if its quote is not in the text. */
export function withSpans(text: string, marks: readonly Mark[]) {
  let from = 0;
  return marks.slice(0, MOST_MARKS).map((mark) => {
    const span = findQuote(text, mark.quote, from);
    from = span?.end ?? from;
    return { ...mark, span };
  });
}
