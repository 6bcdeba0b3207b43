import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import {
  anyOf,
  blank,
  findAll,
  pattern,
  textAfter,
  textBefore,
  type Match,
  type Span,
} from "@tripmate/travel/parse/text";

export interface Party {
  travellers: number;
  note: string | null;
  spans: Span[];
}

const PEOPLE = anyOf("people, persons?, ppl, pax, travell?ers?, passengers?, guests?, tourists?");
const MEMBER =
  anyOf(`adults?, grown-?ups?, seniors?, kids?, child(?:ren)?, teens?, teenagers?, toddlers?,
  infants?, bab(?:y|ies), sons?, daughters?, boys?, girls?, students?, pupils?, teachers?, m[ae]n, wom[ae]n, guys, ladies,
  couples?, grand(?:kids?|child(?:ren)?)`);
const COMPANION =
  anyOf(`wife, husband, hubby, partner, spouse, (?:girl|boy)friend, gf, bf, fianc[eé]e?, m[ou]m,
  mother, dad, father, (?:grand)?parents?, in-laws, grand(?:ma|pa|mother|father), sisters?, brothers?,
  siblings?, cousins?, friends?, mates?, budd(?:y|ies), colleagues?, co-?workers?, boss, others?, twins`);
const ADJECTIVE =
  anyOf(String.raw`young, little, small, best, close, old(?:er)?, elderly, teenage, adult,
  college, other, business, \d\d?[ -]years?[ -]old`);

/** What a car or a room can hold is not who is coming. */
const CAPACITY = pattern`\b(?:seats?|seating|sleeps?|fits?|holds?|accommodates?)(?: up to)? ${COUNT}(?: (?:${PEOPLE}|adults))?`;
const NOT_A_HEAD_COUNT = String.raw`(?![/:%\d]|[.-]\d|\p{L}|[ -](?:of )?(?:${MONTH}|stars?|hours?|cities|countries|places|stops|rooms?|hotels?|years?|reasons?|things|[ap]m|way|more|of the|to \d|- ?\d)\b)`;

const TOTALS = [
  pattern`(?<count>${COUNT}) of (?:us|me)\b`,
  pattern`\b(?:family|group|party|team) of (?<count>${COUNT})(?! ${MEMBER}\b)`,
  pattern`(?<!\b(?:with|and|plus) )(?<count>${COUNT})[ -]?${PEOPLE}\b`,
  pattern`\b(?:${PEOPLE}|party size|group size) ?(?:[:=]|to) ?(?<count>${COUNT})`,
  pattern`(?<count>${COUNT}) (?:in total|in all|altogether)\b`,
];
const BARE_TOTALS = [
  pattern`\b(?:we(?:'re| are|'ll be| will be)|there(?:'ll| will) be)(?: now)? (?<count>${COUNT})${NOT_A_HEAD_COUNT}`,
  pattern`\bfor (?<count>${COUNT})${NOT_A_HEAD_COUNT}`,
  pattern`(?<count>${COUNT}) (?:(?:return|plane|flight) )?(?:tickets|seats)\b`,
];

const GROUP = pattern`(?:(?<owner>\b(?:my|our) )|(?<link>\b(?:(?:with|taking|bringing)(?: the)?|and|plus) |\bw/ ?|[&+] ?))?(?:(?<count>${COUNT}|\ban?(?: couple of)?) ?)?(?:${ADJECTIVE} ){0,2}(?<![a-z])(?<who>${MEMBER}|${COMPANION}|${PEOPLE})\b(?!'s|-| friendly| of\b)`;
const IS_ADULTS = pattern`^(?:adult|grown|senior|couple|student|m[ae]n|wom[ae]n|guys|ladies)`;
const IS_CHILDREN = pattern`^(?:kid|child|teen|toddler|infant|bab|son|daughter|grand[kc])`;
const IS_COMPANION = pattern`^(?!other)${COMPANION}$`;
const IS_PARTNER = pattern`^(?:wife|husband|partner|parents)$`;
const BRINGS = pattern`^(?:with|w/|taking|bringing)`;
const ADVISES = pattern`^ (?:says|said|told|recommend|suggest|lives)`;
const IS_A_PAIR = pattern`^(?:(?:grand)?parents|in-laws|twins)$`;
const NOT_COMING = pattern`\b(?:visit(?:ing)?|see(?:ing)?|meet(?:ing)?|without|from|stay(?:ing)?(?: with)?|up|popular) $`;
const SPEAKER_TOO = pattern`\b(?:me|myself|and i|i and|with|w(?=/)|taking|bringing)\b`;

const ALONE = pattern`\b(?:solo|alone|by myself|on my own|(?:just|only|for) (?:me|myself)(?! and|,? (?:my|plus)))\b`;
const AS_A_PAIR = pattern`\b(?:honeymoon|anniversary|couple'?s|(?<=^|, )couple(?=,|$)|as a couple|both of us|romantic)\b`;
const SPEAKS_FOR_MANY = pattern`\b(?:we|our|(?<!the )us|group|team|my family|family (?:trip|holiday|vacation))\b`;
const FOR_ONE = pattern`\b(?:(?:1|one|single) (?:hotel )?room|(?:a|one) (?:[\w-]+ ){0,2}ticket)\b`;
const TRAVELS_ALONE = pattern`\bi(?:'ll|'m| will| am| want to|'d like to)(?: be)? (?:stay|travel|fly)|${FOR_ONE.source}`;

function firstCount(text: string, phrases: readonly RegExp[]): Party | null {
  const [match] = phrases.flatMap((phrase) => findAll(text, phrase));
  const travellers = parseNumber(match?.groups["count"] ?? "");
  return match && travellers > 0 ? { travellers, note: null, spans: [match] } : null;
}

function sizeOf({ groups }: Match): { size: number; guessed: boolean } {
  const { count, who = "" } = groups;
  const each = /^couple/i.test(who) ? 2 : 1;
  if (count)
    return { size: (/couple/i.test(count) ? 2 : parseNumber(count)) * each, guessed: false };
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
function findGroups(text: string): Match[] {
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
    travellers: sizes.reduce((sum, { size }) => sum + size, 0),
    note: unsure ? `"${unsure.text}" is counted as two people.` : null,
    spans: groups,
  };
}

function addUpGroups(text: string): Party | null {
  const [groups, party] = [findGroups(text), countGroups(text)];
  if (!party) return null;
  const kinds = groups.map((group) => group.groups["who"] ?? "");
  const owned = groups.some((group) => group.groups["owner"] ?? BRINGS.test(group.text));
  const onlyChildren = kinds.every((who) => IS_CHILDREN.test(who));
  const besideSpeaker = /\b(?:me|i|myself),? $/i.test(text.slice(0, groups[0]?.start).slice(-10));
  const countsEveryone = kinds.some((who) => IS_ADULTS.test(who)) || !(owned || onlyChildren);
  if (countsEveryone && !besideSpeaker) return party;
  if (onlyChildren && /\b(?:we|our)\b/i.test(text)) {
    return {
      ...party,
      travellers: party.travellers + 2,
      note: "two adults are taken to travel with the children.",
    };
  }
  const note = SPEAKER_TOO.test(text) ? party.note : "you are counted as travelling too.";
  return { ...party, travellers: party.travellers + 1, note };
}

/** The party's size where tidied text, with sums and lengths blanked, states it. */
export function readParty(original: string): Party | null {
  const text = blank(original, findAll(original, CAPACITY));
  const [alone] = findAll(text, ALONE);
  const total = firstCount(text, TOTALS);
  const groups = findGroups(text);
  if (total) {
    // "2 people and a baby" goes on counting; a group named elsewhere is among the total.
    const end = total.spans[0]?.end ?? 0;
    const goesOn = groups.some(({ start }) =>
      /^ (?:and |plus |\+ )?$/i.test(text.slice(end, start)),
    );
    return goesOn ? countGroups(text) : total;
  }
  if (groups.some((group) => group.groups["count"])) return addUpGroups(text);
  // Company of no stated size is too weak a hint against "I need one room".
  const hintsOnly = groups.every((group) => !group.groups["owner"] && sizeOf(group).guessed);
  const booksForOne = /\bi\b/i.test(text) && FOR_ONE.test(text);
  return (
    firstCount(text, BARE_TOTALS) ??
    (hintsOnly && booksForOne ? null : addUpGroups(text)) ??
    (alone ? { travellers: 1, note: null, spans: [alone] } : null)
  );
}

/** The size that the wording implies when none is stated. */
export function impliedParty(text: string): Party | null {
  const many = SPEAKS_FOR_MANY.test(text);
  const speaksAlone = !many && /\bi\b/i.test(text) && TRAVELS_ALONE.test(text);
  const pair = AS_A_PAIR.exec(text)?.[0];
  if (speaksAlone && !/honeymoon|anniversary/i.test(text)) {
    return { travellers: 1, note: "no companion is named, so the plan is for one.", spans: [] };
  }
  return pair ? { travellers: 2, note: `"${pair}" is taken to mean two people.`, spans: [] } : null;
}

export function speaksForMany(text: string): boolean {
  return SPEAKS_FOR_MANY.test(text);
}
