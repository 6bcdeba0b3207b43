// The people that a text names: "2 adults", "my daughter Florence", "the kids (7 and 10)", "Ana".
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { anyOf, findAll, pattern, type Match } from "@tripmate/travel/parse/text";
import type { Sheet } from "../sheet.ts";
import { agesIn, usualAgeOf } from "./ages.ts";
import { namedPeople, namesAfter, SELF_AFTER, SELF_BEFORE, type Group } from "./named-people.ts";
import type { Name } from "./names.ts";

export const PEOPLE = anyOf(
  "people, persons?, ppl, pax, travell?ers?, passengers?, guests?, tourists?, attendees, members",
);
const SO_OLD = String.raw`${COUNT}[ -]?(?:(?:years?|yrs?|months?)[ -]olds?|y/?o)`;
const YOUNG =
  anyOf(String.raw`kids?, child(?:ren)?, teens?, teenagers?, toddlers?, infants?, bab(?:y|ies), sons?, daughters?, boys?, (?<=(?:my|our|the) (?:\w+ )?)girls?, girls?(?= \(\d),
  grand(?:kids?|child(?:ren)?|sons?|daughters?), little ones?, twins, pupils?, newborns?, ${SO_OLD}`);
const GROWN =
  anyOf(`adults?, grown-?ups?, seniors?, students?, teachers?, m[ae]n, wom[ae]n, guys, lads, ladies, girls?, couples,
  retirees, pensioners, engineers, auditors, consultants, managers, directors, staff, employees, delegates`);
/** Kinds of people that a party is counted in. */
export const MEMBER = `(?:${YOUNG}|${GROWN})`;
const COMPANION =
  anyOf(`(?:mother|father|sister|brother)-in-law, wife, missus, husband, hubby, partner, spouse, other half, (?:girl|boy)friends?, gf, bf, fianc[eé]e?, m[ou]m, mother,
  dad, father, (?:grand)?parents?, in-laws, gran(?:ny|dma|dpa|dad|dmother|dfather), nan, sisters?, brothers?, siblings?, cousins?, aunt, uncle,
  nieces?, nephews?, friends?, mates?, budd(?:y|ies), colleagues?, co-?workers?, boss, manager, assistant, others?, (?:flat|room|class|team|work)mates?, carer, nanny`);
const ADJECTIVE =
  anyOf(String.raw`young(?:e(?:r|st))?, little, small, best, close, old(?:e(?:r|st))?, elderly, teenage, adult, grown, college, uni,
  school, work, other, twin, retired, baby, ${SO_OLD}`);

const OWNER = String.raw`(?<owner>\b(?:my|our|his|her|their|both) )`;
const LINK = String.raw`(?<link>\b(?:with|taking|bringing|and|plus)(?: the)? |\bw(?:ith)?/ ?|[&+] ?)`;
const HOW_MANY = String.raw`(?:(?!${SO_OLD})(?<count>${COUNT}|\ban?(?: couple of)?)(?: of my| x)? ?)`;
const GROUP = pattern`${LINK}?${OWNER}?${HOW_MANY}?(?:${ADJECTIVE} ){0,2}(?<![a-z])(?<who>${MEMBER}|${COMPANION}|(?<=(?:and|plus|with) ${COUNT} )${PEOPLE})\b(?!'s(?! (?:coming|joining))|'? (?:trip|weekend|club|friendly|of\b)|-)(?:: ?(?<labelled>\d\d?)\b)?`;
const AGE = String.raw`(?!\d{3})${COUNT}(?: months?(?: old)?)?`;
/** Ages in words need a cue: "two kids, one with asthma" has none. */
const STARTS_AGES = String.raw`(?=\d|(?<=(?:aged?|ages:?|are|is|both) ))`;
const AGES = pattern`^,? ?\(?(?:(?:who )?(?:are|is) )?(?:both |all )?(?:aged? |ages:? |of )?${STARTS_AGES}(?<ages>${AGE}(?:(?:, ?| and | & |, and |/)${AGE}){0,7})(?: years?(?: old)?| ?yrs| ?yo)?(?:\)|(?![\w/:¦-]| (?!and|from|to|in|for|with|we|want|are|is|will)\p{L}))`;
const STAYS_BEHIND = {
  before: pattern`\b(?:visit(?:ing)?|see(?:ing)?|meet(?:ing)?|without|no|from|stay(?:ing)?(?: with)?|leaving|up|popular|good for)(?: the)? $`,
  after: pattern`^ (?:lives?|(?:who )?(?:is|are) (?:in|based|getting|stay|not com)|(?:is|are)n't com|studies|stays? home|who lives?)`,
};
const OLDEST_CHILD = 17;
const ARTICLE = /^an?$/i;
/** Bounds that keep reading linear: counts, and characters to look ahead. */
const MOST = { groups: 30, names: 100 };
const REACH = { ages: 60, writer: 20 };

/** The ages that follow a group, or else the one inside it, as in "my 4-year-old". */
function agesOf(groupText: string, following: string | undefined): number[] {
  return agesIn(following ?? pattern`${SO_OLD}`.exec(groupText)?.[0] ?? "");
}

/** "A couple of friends" are two people, and "two couples" four. */
function headCount(stated: string, who: string): number {
  const count = /couple/i.test(stated) ? 2 : parseNumber(stated);
  return /^couples/i.test(who) ? count * 2 : count;
}

function groupOf(sheet: Sheet, match: Match, names: readonly Name[]): Group {
  const { owner, link = "", count, labelled, who = "" } = match.groups;
  const plural = /[^s]s$|children$|men$/i.test(who);
  const own = namesAfter(sheet, match, names, plural);
  const end = own.at(-1)?.end ?? match.end;
  const young = pattern`^${YOUNG}$`.test(who) && !/adult|grown/i.test(match.text);
  const aged = young ? AGES.exec(sheet.rest({ start: end, end: end + REACH.ages })) : null;
  const ages = agesOf(match.text, aged?.groups?.["ages"]);
  const span = { start: match.start + link.length, end: end + (aged?.[0].length ?? 0) };

  const stated = count ?? labelled;
  const counted = stated !== undefined && !ARTICLE.test(stated);
  const listed = Math.max(ages.length, own.length);
  const unstatedSize = plural ? Math.max(listed, 2) : 1;
  const isBrought = /^(?:with|w\/|taking|bringing)/i.test(link) && !/adult/i.test(who);
  const isWritersOwn = Boolean(owner) || / of my/i.test(match.text);
  const size = stated ? headCount(stated, who) : unstatedSize;
  const usualAge = young && ages.length === 0 ? usualAgeOf(match.text) : undefined;
  const areOneAge = usualAge !== undefined || /twins|olds|both|all/i.test(sheet.slice(span));
  const [first = usualAge] = ages;
  const ofEach =
    areOneAge && first !== undefined && ages.length < 2 ? Array<number>(size).fill(first) : ages;
  return {
    ...span,
    size,
    ...(usualAge !== undefined && { usualAge }),
    young: young && ages.every((age) => age <= OLDEST_CHILD),
    ages: ofEach.filter((age) => age <= OLDEST_CHILD),
    counted,
    guessed: !stated && plural && listed < 2 && !/parents|in-laws|twins/i.test(who),
    holdsWriter: counted && !young && !isWritersOwn && !isBrought,
    besideWriter:
      SELF_BEFORE.test(sheet.before(span, sheet.clauseOf(span).sentence)) ||
      SELF_AFTER.test(sheet.text.slice(span.end, span.end + REACH.writer)),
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
  const staysBehind =
    STAYS_BEHIND.before.test(sheet.before(match) + (link ?? "")) ||
    STAYS_BEHIND.after.test(sheet.after(group));
  if (staysBehind) return false;
  const follows =
    previous !== undefined && /^,? ?$/.test(sheet.text.slice(previous.end, match.start));
  // "A student" alone describes the writer.
  if (ARTICLE.test(count ?? "")) {
    return link !== undefined || follows || /\b(?:add|bring) $/i.test(sheet.before(match));
  }
  return (
    Boolean(owner ?? count ?? labelled ?? link) ||
    follows ||
    group.besideWriter ||
    (group.ages.length > 0 && group.usualAge === undefined)
  );
}

function addAges(group: Group, { ages }: Group): void {
  group.ages = ages;
  if (group.guessed && ages.length > 1) Object.assign(group, { size: ages.length, guessed: false });
}

export function findPeople(sheet: Sheet, names: readonly Name[]): Group[] {
  const groups: Group[] = [];
  const kinds = new Map<string, Group>();
  for (const match of findAll(sheet.rest(), GROUP).slice(0, MOST.groups)) {
    const group = groupOf(sheet, match, names);
    const previous = groups.at(-1);
    const isInPrevious = match.start < (previous?.end ?? 0);
    if (isInPrevious || !comesAlong(sheet, match, group, previous)) continue;
    // People who are named again are the same people: "2 kids … the children are 4 and 9".
    const { who = "", owner = "" } = match.groups;
    const kind = /^kids$/i.test(who) ? "children" : who.toLowerCase();
    const isAnother = /^(?:his|her|their) /i.test(owner);
    const same = isAnother ? undefined : kinds.get(kind);
    if (same?.ages.length === 0) addAges(same, group);
    if (same) sheet.take(group);
    else groups.push(group);
    kinds.set(kind, same ?? group);
  }
  const named = namedPeople(sheet, names.slice(0, MOST.names), groups);
  return [...groups, ...named].sort((a, b) => a.start - b.start);
}
