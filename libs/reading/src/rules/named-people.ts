// People's own names: "my daughter Florence", "me, Ana and Ben".
import {
  findAll,
  hasMixedCase,
  overlaps,
  pattern,
  type Match,
  type Span,
} from "@tripmate/travel/parse/text";
import { spanOf, type Sheet } from "../sheet.ts";
import type { Name } from "./names.ts";

export interface Group extends Span {
  size: number;
  young: boolean;
  ages: number[];
  /** Set when no age is given, and a word such as "toddler" stands for one. */
  usualAge?: number;
  /** Whether the text gives its size as a number. */
  counted: boolean;
  /** Whether its size is a guess from a bare plural. */
  guessed: boolean;
  /** Whether the writer is one of them, as of "2 adults". */
  holdsWriter: boolean;
  /** Whether the writer is named beside them: "me and", "and I", "with". */
  besideWriter: boolean;
}

export const SELF_BEFORE = pattern`\b(?:me|myself|i)(?:,| and| &| \+| plus) $`;
export const SELF_AFTER = pattern`^\)?,? (?:and|&|\+) (?:i|me|myself)\b`;
const LIST_LINK = /^(?:, |,? and | & )$/;
const MOST_NAMES_IN_A_GROUP = 6;
/** How many characters are looked at for each thing, which keeps reading linear. */
const REACH = { names: 80, closingMark: 12, verb: 40 };

/** The names of people that run on from `from`, each parted from the last by a comma or "and". */
function namesFrom(sheet: Sheet, names: readonly Name[], from: number, firstLink: RegExp): Name[] {
  const found: Name[] = [];
  // In a text with no capitals, only a name right after the word for a person can be told.
  const isLowerCase = !hasMixedCase(sheet.text) && firstLink.test(" ");
  for (const name of names.filter(({ start }) => start >= from && start < from + REACH.names)) {
    const isFirst = found.length === 0;
    const link = sheet.text.slice(found.at(-1)?.end ?? from, name.start);
    const isLinked = (isFirst ? firstLink : LIST_LINK).test(link);
    const isName = name.proper || (isLowerCase && (!isFirst || link === " "));
    if (!isLinked || !isName) break;
    found.push(name);
    const closesList = !isFirst && /and|&/.test(link);
    if (closesList) break;
  }
  return found;
}

const isPersonal = ({ prominent, sights, words }: Name) =>
  !prominent && sights.length === 0 && words.length <= 2;

/** "My daughter Florence" is one person. After a comma, a place's name is theirs only if set off by another. */
export function namesAfter(
  sheet: Sheet,
  match: Match,
  names: readonly Name[],
  plural: boolean,
): Name[] {
  const most = plural ? MOST_NAMES_IN_A_GROUP : 1;
  const called = namesFrom(sheet, names, match.end, /^(?: |,? \(?|: )$/).slice(0, most);
  const end = called.at(-1)?.end ?? match.end;
  const next = sheet.text.slice(end, end + REACH.closingMark);
  const isSetOff =
    match.groups["owner"] !== undefined &&
    /^(?:, (?:and|is|will|wants?|who|would)\b|\)| \(\d)/i.test(next);
  return sheet.text[match.end] === " " || called.every(isPersonal) || isSetOff ? called : [];
}

function byName(span: Span, size: number, besideWriter = true): Group {
  return {
    start: span.start,
    end: span.end,
    size,
    young: false,
    ages: [],
    counted: false,
    guessed: false,
    holdsWriter: false,
    besideWriter,
  };
}

const WITH_SOMEONE = pattern`\bme and (?:him|her)\b|\b(?:him|her|s?he) and (?:i|me)\b|(?<=\bme(?: \+ \p{L}+)* \+ )\p{L}+(?= \+|,|$)`;
const COMES_OR_NOT = pattern`^ (?:is|are|will|wants? to|would like to|can't|has|have|won't)(?: \w+){0,2} (?:join|com(?:e|ing)|dropped|make it)`;
const WITH_BEFORE = pattern`\b(?<!(?:start|end|finish|begin)\w* |replace .*)with $`;
const OPENS_CLAUSE = pattern`^(?:\W*|.*\b(?:for|it's|is|just|be) )$`;

/** People known only by name, who are listed with the writer or said to come: "me, Ana and Ben". */
export function namedPeople(sheet: Sheet, names: readonly Name[], groups: Group[]): Group[] {
  const people: Group[] = [];
  const isCounted = (span: Span) => [...groups, ...people].some((group) => overlaps(group, span));
  for (const match of findAll(sheet.rest(), WITH_SOMEONE)) {
    if (!isCounted(match)) people.push(byName(match, 1));
  }
  for (const name of names) {
    if (isCounted(name) || !sheet.isFree(name)) continue;
    const list = [name, ...namesFrom(sheet, names, name.end, LIST_LINK)];
    const span = spanOf(...list);
    const before = sheet.before(span, sheet.clauseOf(span).sentence);
    const after = sheet.text.slice(span.end, span.end + REACH.verb);
    const opens = OPENS_CLAUSE.test(sheet.before(span));
    if (opens && COMES_OR_NOT.test(after)) people.push(byName(span, list.length, false));
    if (isCounted(name) || !name.words[0]?.capital) continue;

    // "Jordan and Paris (my kids)" says who the names are.
    const described = groups.find(
      ({ start }) => opens && /^(?: \(| (?:is|are) )$/.test(sheet.text.slice(span.end, start)),
    );
    if (described) {
      Object.assign(described, { start: span.start, size: list.length, guessed: false });
      continue;
    }
    const isSubject =
      opens &&
      SELF_AFTER.test(after) &&
      (list.length === 1 || sheet.before(span).trim() === "" || list.every(isPersonal));
    const followsWriter =
      SELF_BEFORE.test(before) && (!/, $/.test(before) || list.some(isPersonal));
    const followsOthers = groups.some(({ end }) =>
      /^(?:,| and| \+) $/.test(sheet.text.slice(end, span.start)),
    );
    const isCompany = WITH_BEFORE.test(before)
      ? list.every(isPersonal)
      : followsOthers && list.every(({ matches }) => matches.length === 0);
    if (isSubject || followsWriter || isCompany) people.push(byName(span, list.length));
  }
  return people;
}
