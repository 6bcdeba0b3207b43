import { spellOut } from "@tripmate/contracts/text-limits";

/** Where something was read, as offsets into the tidied text. */
export interface Span {
  start: number;
  end: number;
}

/** Stands in for text that an earlier rule has read, so that offsets hold and nothing joins up. */
export const BLANK = "¦";

/** How far a rule looks to either side, which keeps every rule linear in the text's length. */
const CONTEXT_LENGTH = 80;

/** One spelling for what keyboards and word processors write in many ways. */
export function tidy(text: string): string {
  const kept = text.replace(/[‘’‚´`ʼ]/gu, "'").replace(/(\d) ?½/gu, "$1.5");
  return spellOut(kept)
    .replace(/[“”„«»]/gu, '"')
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[*_¦]/gu, " ")
    .replace(/\s+/gu, (space) => (space.includes("\n") ? "\n" : " "))
    .trim();
}

/** For comparing names: no case, accents or punctuation. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Whether `phrase` stands in `text` as whole words. An apostrophe ends one: "Rome's" has Rome. */
export function hasPhrase(text: string, phrase: string): boolean {
  return ` ${fold(text)} `.includes(` ${fold(phrase)} `);
}

/** A group that matches any of the comma-separated alternatives. */
export function anyOf(list: string): string {
  return `(?:${list.trim().split(/,\s+/).join("|")})`;
}

/** A case-blind expression from a template, written raw and built from other parts. */
export function pattern(strings: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(strings, ...parts), "iu");
}

/** Any of the comma-separated alternatives, as whole words. */
export const anyWord = (list: string): RegExp => pattern`\b${anyOf(list)}\b`;

export interface Match extends Span {
  text: string;
  groups: Partial<Record<string, string>>;
}

export function findAll(text: string, expression: RegExp): Match[] {
  return [...text.matchAll(new RegExp(expression, `${expression.flags}g`))].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    text: match[0],
    groups: match.groups ?? {},
  }));
}

export function textBefore(text: string, span: Span): string {
  return text.slice(Math.max(0, span.start - CONTEXT_LENGTH), span.start);
}

export function textAfter(text: string, span: Span): string {
  return text.slice(span.end, span.end + CONTEXT_LENGTH);
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function blank(text: string, spans: readonly Span[]): string {
  const characters = text.split("");
  for (const { start, end } of spans) characters.fill(BLANK, start, end);
  return characters.join("");
}

/** False for text typed all in one case, where a capital says nothing. */
export function hasMixedCase(text: string): boolean {
  return /\p{Ll}/u.test(text) && /\p{Lu}/u.test(text);
}
