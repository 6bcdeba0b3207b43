// The people that a text names: "2 adults", "my daughter Florence", "the kids (7 and 10)", "Ana".
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import {
  anyOf,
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
  /** Whether the text gives its size as a number. */
  counted: boolean;
  /** Whether its size is a guess from a bare plural. */
  guessed: boolean;
  /** Whether the writer is one of them, as of "2 adults". */
  holdsWriter: boolean;
  /** Whether the writer is named beside them: "me and", "and I", "with". */
  besideWriter: boolean;
}

export const PEOPLE = anyOf(
  "people, persons?, ppl, pax, travell?ers?, passengers?, guests?, tourists?, attendees, members",
);
const YOUNG =
  anyOf(String.raw`kids?, child(?:ren)?, teens?, teenagers?, toddlers?, infants?, bab(?:y|ies), sons?, daughters?, boys?, (?<=(?:my|our|the) (?:\w+ )?)girls?, girls?(?= \(\d),
  grand(?:kids?|child(?:ren)?|sons?|daughters?), little ones?, twins, pupils?, \d\d?[ -]?(?:(?:years?|yrs?)[ -]olds?|yo)`);
const GROWN =
  anyOf(`adults?, grown-?ups?, seniors?, students?, teachers?, m[ae]n, wom[ae]n, guys, lads, ladies, girls?, couples,
  retirees, pensioners, engineers, auditors, consultants, managers, directors, staff, employees, delegates`);
/** Kinds of people that a party is counted in. */
export const MEMBER = `(?:${YOUNG}|${GROWN})`;
const COMPANION =
  anyOf(`(?:mother|father|sister|brother)-in-law, wife, husband, hubby, partner, spouse, other half, (?:girl|boy)friends?, gf, bf, fianc[eé]e?, m[ou]m, mother,
  dad, father, (?:grand)?parents?, in-laws, gran(?:ny|dma|dpa|dad|dmother|dfather), nan, sisters?, brothers?, siblings?, cousins?, aunt, uncle,
  nieces?, nephews?, friends?, mates?, budd(?:y|ies), colleagues?, co-?workers?, boss, manager, assistant, others?, (?:flat|room)mates?, carer, nanny`);
const ADJECTIVE =
  anyOf(String.raw`young(?:e(?:r|st))?, little, small, best, close, old(?:e(?:r|st))?, elderly, teenage, adult, grown, college, uni,
  school, work, other, twin, retired, baby, \d\d?[ -](?:years?|months?)[ -]old`);

const OWNER = String.raw`(?<owner>\b(?:my|our|his|her|their|both) )`;
const LINK = String.raw`(?<link>\b(?:with|taking|bringing|and|plus)(?: the)? |\bw(?:ith)?/ ?|[&+] ?)`;
const HOW_MANY = String.raw`(?:(?<count>${COUNT}|\ban?(?: couple of)?)(?: of my| x)? ?)`;
const GROUP = pattern`${LINK}?${OWNER}?${HOW_MANY}?(?:${ADJECTIVE} ){0,2}(?<![a-z])(?<who>${MEMBER}|${COMPANION}|(?<=(?:and|plus|with) \w+ )${PEOPLE})\b(?!'s(?! (?:coming|joining))|'? (?:trip|weekend|club|friendly|of\b)|-)(?:: ?(?<labelled>\d\d?)\b)?`;
const AGES = pattern`^,? ?\(?(?:who (?:are|is) |aged? |ages:? )?(?<ages>\d\d?(?:(?:, ?| and | & |, and |/)\d\d?(?![\d,]\d)){0,7})(?: years old| yrs| yo)?(?:\)|(?![\w/:¦-]| (?!and|from|to|in|for|with|we|want)\p{L}))`;
const STAYS_BEHIND = {
  before: pattern`\b(?:visit(?:ing)?|see(?:ing)?|meet(?:ing)?|without|no|from|stay(?:ing)?(?: with)?|leaving|up|popular|good for)(?: the)? $`,
  after: pattern`^ (?:lives?|(?:who )?(?:is|are) (?:in|based|getting|stay|not com)|(?:is|are)n't com|studies|stays? home|who lives?)`,
};
const SELF_BEFORE = pattern`\b(?:me|myself|i)(?:,| and| &| \+| plus) $`;
const SELF_AFTER = pattern`^\)?,? (?:and|&|\+) (?:i|me|myself)\b`;
const OLDEST_CHILD = 17;

/** The names of people that run on from `from`, each parted from the last by a comma or "and". */
function namesFrom(sheet: Sheet, names: readonly Name[], from: number, first: RegExp): Name[] {
  const found: Name[] = [];
  // In a text with no capitals, only a name right after the word for a person can be told.
  const isLowerCase = !hasMixedCase(sheet.text) && first.test(" ");
  for (const name of names.filter(({ start }) => start >= from && start < from + 80)) {
    const link = sheet.text.slice(found.at(-1)?.end ?? from, name.start);
    const isClosed =
      found.length > 1 && /and|&/.test(sheet.text.slice(found.at(-2)?.end, found.at(-1)?.start));
    const isName = name.proper || (isLowerCase && (found.length > 0 || link === " "));
    if (isClosed || !isName || !(found.length > 0 ? /^(?:, |,? and | & )$/ : first).test(link))
      break;
    found.push(name);
  }
  return found;
}

const isPersonal = ({ prominent, sights, words }: Name) =>
  !prominent && sights.length === 0 && words.length <= 2;

/** "My daughter Florence" is one person. After a comma, a place's name is theirs only if set off by another. */
function namesAfter(sheet: Sheet, match: Match, names: readonly Name[], plural: boolean): Name[] {
  const called = namesFrom(sheet, names, match.end, /^(?: |,? \(?|: )$/).slice(0, plural ? 6 : 1);
  const end = called.at(-1)?.end ?? match.end;
  const isSetOff =
    match.groups["owner"] !== undefined &&
    /^(?:, (?:and|is|will|wants?|who|would)\b|\)| \(\d)/i.test(sheet.text.slice(end, end + 12));
  return sheet.text[match.end] === " " || called.every(isPersonal) || isSetOff ? called : [];
}

function groupOf(sheet: Sheet, match: Match, names: readonly Name[]): Group {
  const { owner, link = "", count, labelled, who = "" } = match.groups;
  const plural = /[^s]s$|children$|men$/i.test(who);
  const own = namesAfter(sheet, match, names, plural);
  const end = own.at(-1)?.end ?? match.end;
  const young = pattern`^${YOUNG}$`.test(who) && !/adult|grown/i.test(match.text);
  const aged = young ? AGES.exec(sheet.rest({ start: end, end: end + 60 })) : null;
  const ages =
    `${aged?.groups?.["ages"] ?? ""} ${/\d+(?=[ -]?(?:y|month))/i.exec(match.text)?.[0] ?? ""}`
      .match(/\d+/g)
      ?.map(Number) ?? [];
  const stated = count ?? labelled;
  const number = stated
    ? (/couple/i.test(stated) ? 2 : parseNumber(stated)) * (/^couples/i.test(who) ? 2 : 1)
    : null;
  const listed = plural ? Math.max(ages.length, own.length) : 1;
  const span = { start: match.start + link.length, end: end + (aged?.[0].length ?? 0) };
  const besideWriter =
    SELF_BEFORE.test(sheet.before(span, sheet.clauseOf(span).sentence)) ||
    SELF_AFTER.test(sheet.text.slice(span.end, span.end + 20));
  const brought = /^(?:with|w\/|taking|bringing)/i.test(link);
  return {
    ...span,
    size: number ?? (listed > 1 || !plural ? listed : 2),
    young: young && ages.every((age) => age <= OLDEST_CHILD),
    ages: ages.filter((age) => age <= OLDEST_CHILD && !/month/i.test(match.text)),
    counted: stated !== undefined && !/^an?$/i.test(stated),
    guessed: number === null && plural && listed < 2 && !/parents|in-laws|twins/i.test(who),
    holdsWriter:
      !young &&
      number !== null &&
      !owner &&
      !/ of my/i.test(match.text) &&
      !(brought && !/adult/i.test(who)) &&
      !/^an?$/i.test(stated ?? ""),
    besideWriter,
  };
}

/** Whether the wording makes a group part of the party, rather than a remark such as "for kids". */
function comesAlong(
  sheet: Sheet,
  match: Match,
  group: Group,
  previous: Group | undefined,
): boolean {
  const { owner, link, count, labelled } = match.groups;
  if (
    STAYS_BEHIND.before.test(sheet.before(match) + (link ?? "")) ||
    STAYS_BEHIND.after.test(sheet.after(group))
  )
    return false;
  const follows =
    previous !== undefined && /^,? ?$/.test(sheet.text.slice(previous.end, match.start));
  // "A student" alone describes the writer.
  if (/^an?$/i.test(count ?? ""))
    return link !== undefined || follows || /\b(?:add|bring) $/i.test(sheet.before(match));
  return (
    Boolean(owner ?? count ?? labelled ?? link) ||
    follows ||
    group.besideWriter ||
    group.ages.length > 0
  );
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
function namedPeople(sheet: Sheet, names: readonly Name[], groups: Group[]): Group[] {
  const isCounted = (span: Span) => [...groups, ...people].some((group) => overlaps(group, span));
  const people: Group[] = [];
  people.push(
    ...findAll(sheet.rest(), WITH_SOMEONE)
      .filter((match) => !isCounted(match))
      .map((match) => byName(match, 1)),
  );
  for (const name of names) {
    if (isCounted(name) || !sheet.isFree(name)) continue;
    const list = [name, ...namesFrom(sheet, names, name.end, /^(?:, |,? and | & )$/)];
    const span = spanOf(...list);
    const before = sheet.before(span, sheet.clauseOf(span).sentence);
    const after = sheet.text.slice(span.end, span.end + 40);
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

export function findPeople(sheet: Sheet, names: readonly Name[]): Group[] {
  const groups: Group[] = [];
  const kinds = new Map<string, Group>();
  for (const match of findAll(sheet.rest(), GROUP).slice(0, 30)) {
    const group = groupOf(sheet, match, names);
    if (match.start < (groups.at(-1)?.end ?? 0) || !comesAlong(sheet, match, group, groups.at(-1)))
      continue;
    // People who are named again are the same people: "2 kids … the children are 4 and 9".
    const kind = /^(?:kids|children)$/i.test(match.groups["who"] ?? "")
      ? "children"
      : (match.groups["who"]?.toLowerCase() ?? "");
    const isAnother = /^(?:his|her|their) /i.test(match.groups["owner"] ?? "");
    const same = isAnother ? undefined : kinds.get(kind);
    if (same) sheet.take(group);
    else groups.push(group);
    kinds.set(kind, same ?? group);
  }
  return [...groups, ...namedPeople(sheet, names.slice(0, 100), groups)].sort(
    (a, b) => a.start - b.start,
  );
}
