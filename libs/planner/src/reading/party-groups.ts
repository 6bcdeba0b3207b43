import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import {
  anyOf,
  findAll,
  pattern,
  textAfter,
  textBefore,
  type Match,
  type Span,
} from "@tripmate/travel/parse/text";
import { sum } from "@tripmate/travel/sum";

export interface Party {
  travellers: number;
  note: string | null;
  spans: Span[];
}

export const PEOPLE = anyOf(
  "people, persons?, ppl, pax, travell?ers?, passengers?, guests?, tourists?",
);
/** Kinds of people that a party is counted in. */
export const MEMBER = anyOf(`
  adults?, grown-?ups?, seniors?, kids?, child(?:ren)?, teens?, teenagers?, toddlers?, infants?,
  bab(?:y|ies), sons?, daughters?, boys?, girls?, students?, pupils?, teachers?, m[ae]n, wom[ae]n,
  guys, ladies, couples?, grand(?:kids?|child(?:ren)?)`);
/** People named by what they are to the speaker. */
const COMPANION = anyOf(`
  wife, husband, hubby, partner, spouse, (?:girl|boy)friend, gf, bf, fianc[eé]e?, m[ou]m, mother,
  dad, father, (?:grand)?parents?, in-laws, grand(?:ma|pa|mother|father), sisters?, brothers?,
  siblings?, cousins?, friends?, mates?, budd(?:y|ies), colleagues?, co-?workers?, boss, others?,
  twins`);
const ADJECTIVE = anyOf(String.raw`
  young, little, small, best, close, old(?:er)?, elderly, teenage, adult, college, other, business,
  \d\d?[ -]years?[ -]old`);

const OWNER = String.raw`(?<owner>\b(?:my|our) )`;
const LINK = String.raw`(?<link>\b(?:(?:with|taking|bringing)(?: the)?|and|plus) |\bw/ ?|[&+] ?)`;
const HOW_MANY = String.raw`(?:(?<count>${COUNT}|\ban?(?: couple of)?) ?)`;
const WHO = String.raw`(?<![a-z])(?<who>${MEMBER}|${COMPANION}|${PEOPLE})\b`;
/** "My wife's birthday" and "kid-friendly" name nobody who comes. */
const AS_A_NOUN = String.raw`(?!'s|-| friendly| of\b)`;
const GROUP = pattern`(?:${OWNER}|${LINK})?${HOW_MANY}?(?:${ADJECTIVE} ){0,2}${WHO}${AS_A_NOUN}`;

export const IS_CHILDREN = pattern`^(?:kid|child|teen|toddler|infant|bab|son|daughter|grand[kc])`;
const IS_COMPANION = pattern`^(?!other)${COMPANION}$`;
const IS_PARTNER = pattern`^(?:wife|husband|partner|parents)$`;
const IS_A_PAIR = pattern`^(?:(?:grand)?parents|in-laws|twins)$`;
export const BRINGS = pattern`^(?:with|w/|taking|bringing)`;
const ADVISES = pattern`^ (?:says|said|told|recommend|suggest|lives)`;
const MET_THERE = anyOf(
  "visit(?:ing)?, see(?:ing)?, meet(?:ing)?, without, from, stay(?:ing)?(?: with)?, up, popular",
);
const NOT_COMING = pattern`\b${MET_THERE} $`;

export function sizeOf({ groups }: Match): { size: number; guessed: boolean } {
  const { count, who = "" } = groups;
  const each = /^couple/i.test(who) ? 2 : 1;
  if (count) {
    const number = /couple/i.test(count) ? 2 : parseNumber(count);
    return { size: number * each, guessed: false };
  }
  if (IS_A_PAIR.test(who)) return { size: 2, guessed: false };
  const plural = /[^s]s$|children$/i.test(who);
  return { size: plural ? 2 : 1, guessed: plural };
}

/** Whether people who are named stay behind: "visiting my brother", "my friend in Oslo says". */
function staysBehind(text: string, group: Match): boolean {
  const after = textAfter(text, group);
  const livesElsewhere =
    group.groups["owner"] && group.start === 0 && /^ (?:in|from) /i.test(after);
  return livesElsewhere === true || ADVISES.test(after) || NOT_COMING.test(textBefore(text, group));
}

/** Whether the wording makes a group part of the party, rather than a remark such as "for kids". */
function comesAlong(text: string, group: Match, previous: Match | undefined): boolean {
  const { owner, link = "", count, who = "" } = group.groups;
  const follows = previous !== undefined && /^,? ?$/.test(text.slice(previous.end, group.start));
  // "A student" alone describes the speaker.
  if (/^an?$/i.test(count ?? "")) return link !== "" || follows || /^couple/i.test(who);
  if (owner ?? count ?? follows) return true;
  const isClose = IS_CHILDREN.test(who) || IS_COMPANION.test(who);
  return BRINGS.test(link) ? isClose : link !== "" && IS_PARTNER.test(who);
}

/** The groups of people that a text names: "2 adults", "a kid", "my parents". */
export function findGroups(text: string): Match[] {
  const groups: Match[] = [];
  const kindOf = (group: Match) => group.groups["who"]?.toLowerCase();
  for (const match of findAll(text, GROUP)) {
    const repeated = groups.some((group) => kindOf(group) === kindOf(match));
    if (repeated || staysBehind(text, match)) continue;
    if (comesAlong(text, match, groups.at(-1))) groups.push(match);
  }
  return groups;
}

/** How many people the named groups hold, leaving out the speaker. */
export function countGroups(text: string): Party | null {
  const groups = findGroups(text);
  const sizes = groups.map(sizeOf);
  if (groups.length === 0) return null;
  const unsure = groups.find((_, index) => sizes[index]?.guessed);
  return {
    travellers: sum(sizes.map(({ size }) => size)),
    note: unsure ? `"${unsure.text}" is counted as two people.` : null,
    spans: groups,
  };
}
