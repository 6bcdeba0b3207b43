import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { anyOf, blank, findAll, hasMixedCase, pattern } from "@tripmate/travel/parse/text";
import {
  BRINGS,
  countGroups,
  findGroups,
  IS_CHILDREN,
  MEMBER,
  PEOPLE,
  sizeOf,
  type Party,
} from "./party-groups.ts";

/** What a car or a room can hold is not who is coming. */
const HOLDS = anyOf("seats?, seating, sleeps?, fits?, holds?, accommodates?");
const CAPACITY = pattern`\b${HOLDS}(?: up to)? ${COUNT}(?: (?:${PEOPLE}|adults))?`;

const OTHER_THING_COUNTED = anyOf(String.raw`
  ${MONTH}, stars?, hours?, cities, countries, places, stops, rooms?, hotels?, years?, reasons?,
  things, [ap]m, way, more, of the, to \d, - ?\d`);
const NUMBER_GOES_ON = String.raw`[/:%\d]|[.-]\d|\p{L}`;
const AS_A_HEAD_COUNT = String.raw`(?!${NUMBER_GOES_ON}|[ -](?:of )?${OTHER_THING_COUNTED}\b)`;
const WE_ARE = anyOf("we(?:'re| are|'ll be| will be), there(?:'ll| will) be");

const TOTALS = [
  pattern`(?<count>${COUNT}) of (?:us|me)\b`,
  pattern`\b(?:family|group|party|team) of (?<count>${COUNT})(?! ${MEMBER}\b)`,
  pattern`(?<!\b(?:with|and|plus) )(?<count>${COUNT})[ -]?${PEOPLE}\b`,
  pattern`\b(?:${PEOPLE}|party size|group size) ?(?:[:=]|to) ?(?<count>${COUNT})`,
  pattern`(?<count>${COUNT}) (?:in total|in all|altogether)\b`,
];
/** Numbers with no word for people, which count only when no group has a number. */
const BARE_TOTALS = [
  pattern`\b${WE_ARE}(?: now)? (?<count>${COUNT})${AS_A_HEAD_COUNT}`,
  pattern`\bfor (?<count>${COUNT})${AS_A_HEAD_COUNT}`,
  pattern`(?<count>${COUNT}) (?:(?:return|plane|flight) )?(?:tickets|seats)\b`,
];

const IS_ADULTS = pattern`^(?:adult|grown|senior|couple|student|m[ae]n|wom[ae]n|guys|ladies)`;
const SPEAKER_TOO = pattern`\b(?:me|myself|and i|i and|with|w(?=/)|taking|bringing)\b`;

const JUST_ME = "(?:just|only|for) (?:me|myself)(?! and|,? (?:my|plus))";
const ALONE = pattern`\b(?:solo|alone|by myself|on my own|${JUST_ME})\b`;
const COUPLE = "couple'?s|(?<=^|, )couple(?=,|$)|as a couple";
const AS_A_PAIR = pattern`\b(?:honeymoon|anniversary|${COUPLE}|both of us|romantic)\b`;
const FAMILY = "my family|family (?:trip|holiday|vacation)";
const US = String.raw`(?<!the )us(?!\$| dollar)`;
const SPEAKS_FOR_MANY = pattern`\b(?:we|our|${US}|group|team|${FAMILY})\b`;
const FOR_ONE = pattern`\b(?:(?:1|one|single) (?:hotel )?room|(?:a|one) (?:[\w-]+ ){0,2}ticket)\b`;
const I_WILL = String.raw`\bi(?:'ll|'m| will| am| want to|'d like to)(?: be)?`;
const TRAVELS_ALONE = pattern`${I_WILL} (?:stay|travel|fly)|${FOR_ONE.source}`;

function firstCount(text: string, phrases: readonly RegExp[]): Party | null {
  const [match] = phrases.flatMap((phrase) => findAll(text, phrase));
  const travellers = parseNumber(match?.groups["count"] ?? "");
  return match && travellers > 0 ? { travellers, note: null, spans: [match] } : null;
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

/** Whether tidied text says "we" or the like. "US" among small letters is the country. */
export function speaksForMany(text: string): boolean {
  return SPEAKS_FOR_MANY.test(hasMixedCase(text) ? text.replace(/\bUS\b/g, "") : text);
}

/** The size that the wording implies when none is stated. */
export function impliedParty(text: string): Party | null {
  const many = speaksForMany(text);
  const speaksAlone = !many && /\bi\b/i.test(text) && TRAVELS_ALONE.test(text);
  const pair = AS_A_PAIR.exec(text)?.[0];
  if (speaksAlone && !/honeymoon|anniversary/i.test(text)) {
    return { travellers: 1, note: "no companion is named, so the plan is for one.", spans: [] };
  }
  return pair ? { travellers: 2, note: `"${pair}" is taken to mean two people.`, spans: [] } : null;
}
