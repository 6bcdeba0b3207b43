// Who travels: a stated total, or else the people who are named, added up.
import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { anyOf, findAll, hasMixedCase, pattern, type Span } from "@tripmate/travel/parse/text";
import { sum } from "@tripmate/travel/sum";
import { assume } from "../assumptions.ts";
import type { Sheet } from "../sheet.ts";
import type { Claim } from "../statement.ts";
import { takenAsAged } from "./ages.ts";
import type { Name } from "./names.ts";
import type { Group } from "./named-people.ts";
import { findPeople, MEMBER, PEOPLE } from "./people.ts";

const OTHER_THING = anyOf(
  String.raw`${MONTH}, stars?, hours?, cities, countries, places, stops, (?:\w+ )?rooms?, hotels?, years?, things, way, more, fewer, less, down, short, of the, to \d, - ?\d, in \p{L}`,
);
const AS_A_HEAD_COUNT = String.raw`(?![/:%\d]|[.-]\d|\p{L}|[ -](?:of )?${OTHER_THING}\b)`;
const CAPACITY = pattern`\b(?:seats?|seating|sleeps?|fits?|holds?|accommodates?|table for)(?: up to)? ${COUNT}(?: (?:${PEOPLE}|adults))?`;
const WE_ARE = anyOf("we(?:'re| are| r|'ll be| will be), there(?:'ll| will) be, there(?: are|'s)");

const TOTALS = [
  pattern`(?:(?<times>${COUNT}) )?\b(?:famil(?:y|ies)|groups?|party|team) of (?<count>${COUNT})(?! ${MEMBER}\b)`,
  pattern`(?:\bthe )?(?<count>${COUNT}) of (?:us|me)\b`,
  pattern`(?<!\b(?:with|and|plus) )(?<count>${COUNT})[ -]?${PEOPLE}\b`,
  pattern`\b(?:${PEOPLE}|party(?: size)?|group size|head ?count) ?(?:[:=x-]|to|is(?: now)?) ?(?<count>${COUNT})(?! ${MEMBER}\b)`,
  pattern`(?<count>${COUNT}) (?:in total|in all|altogether)\b`,
];
/** Numbers with no word for people, which count only when no group has a number. */
const BARE_TOTALS = [
  pattern`\b${WE_ARE}(?: (?:now|only|just|down to|up to|going to be))* (?<count>${COUNT})${AS_A_HEAD_COUNT}`,
  pattern`\bfor (?:just |only )?(?<count>${COUNT})${AS_A_HEAD_COUNT.replace(String.raw`|in \p{L}`, "")}`,
  pattern`(?<count>${COUNT}) (?:(?:return|plane|flight) )?(?:tickets|seats)\b|\bx ?(?<times>\d\d?)\b(?! ?¦)`,
];
const ALONE = pattern`\b(?:solo|alone|by myself|on my own|(?:just|only|for) (?:be )?(?:me|myself)(?: alone)?)\b`;
const PAIR = pattern`\b(?:honeymoon(?:ing|ers)?|newlyweds|anniversary|couple'?s|couple(?! (?:of|in|more|days|nights))|(?:both|pair) of us|romantic)\b`;
const MANY = pattern`\b(?:we|our|(?<!the )us(?!\$| dollar)|my family|family(?= trip| holiday| vacation))\b`;
const STEP = pattern`(?:\banother|(?<count>${COUNT}|\ban?) (?:more|extra|additional|(?<fewer>fewer|less))) (?:${PEOPLE}|${MEMBER})\b|(?<count2>${COUNT})(?: of us| ${PEOPLE}|(?<=\b${WE_ARE} \w+)) (?<gone>fewer|less|down|short|(?:has |have )?dropped out|can't (?:come|make it))`;
const BOTH_OF_US_AND = /\b(?:both|pair) of us(?:,| and| plus| with) /i;
const JOINS = pattern`\b(?:join\w*|com(?:e|es|ing)(?: along| too| with)?|bring\w*|add|tag\w* along|too|as well|plus|tak(?:e|ing)(?= my| our| the kids))\b`;
const LEAVES = pattern`(?:\b(?:cannot|not|no longer)|n't)(?: \w+){0,3} (?:com(?:e|ing)|make it|join\w*|go(?:ing)?|travel\w*)\b|\b(?:dropp\w+ out|pull\w+ out|cancell?ed|stay\w* (?:at )?home|remove|minus|is out)\b`;

type Party = Extract<Claim, { kind: "party" }>;

function firstTotal(text: string, phrases: readonly RegExp[]) {
  const [match] = phrases.flatMap((phrase) => findAll(text, phrase));
  const { count = "1", times = "1" } = match?.groups ?? {};
  const size = parseNumber(count) * parseNumber(times);
  return match && size > 0 ? { size, span: match } : null;
}

function ageNote(sheet: Sheet, group: Group): string | null {
  return group.usualAge === undefined ? null : takenAsAged(sheet.slice(group), group.usualAge);
}

function party(travellers: number, groups: readonly Group[], ...notes: (string | null)[]): Party {
  const young = sum(groups.filter((group) => group.young).map(({ size }) => size));
  const children = Math.min(young, travellers - 1);
  return {
    kind: "party",
    travellers,
    children,
    child_ages: groups.flatMap(({ ages }) => ages),
    notes: assume("Party", ...notes),
  };
}

/** Named people, and the writer too unless a count such as "2 adults" already includes them. */
function addUp(sheet: Sheet, groups: Group[], text: string): Party {
  const named = sum(groups.map(({ size }) => size));
  const guessed = groups.find((group) => group.guessed);
  const guess = guessed ? `"${sheet.slice(guessed)}" is counted as two people.` : null;
  const notes = [guess, ...groups.map((group) => ageNote(sheet, group))];
  const speaksOfSelf = groups.some(({ besideWriter }) => besideWriter);
  if (!speaksOfSelf && groups.some(({ holdsWriter }) => holdsWriter)) {
    return party(named, groups, ...notes);
  }
  if (BOTH_OF_US_AND.test(text) && groups.some(({ young }) => young)) {
    return party(named + 2, groups, ...notes);
  }
  if (groups.every(({ young }) => young) && MANY.test(text) && !/\b(?:me|i|my)\b/i.test(text)) {
    return party(named + 2, groups, ...notes, "two adults are taken to travel with the children.");
  }
  const writerNote = speaksOfSelf ? null : "you are counted as travelling too.";
  return party(named + 1, groups, ...notes, writerNote);
}

/** What "we", "I" or a honeymoon imply when nobody is counted. */
function implied(sheet: Sheet): [Party, Span] | null {
  const text = hasMixedCase(sheet.text) ? sheet.text.replace(/\bUS\b/g, "  ") : sheet.text;
  const [pair] = [PAIR, MANY].flatMap((phrase) => findAll(text, phrase));
  const [single] = findAll(
    sheet.rest(),
    /\bi(?='| (?:need|have|am|work|live|will|want|would)\b)/iu,
  );
  const booksForOne =
    single && /\b(?:1|one|single) (?:hotel )?room\b/i.test(text) && !/\bwe\b/i.test(text);
  if (pair && !booksForOne) {
    return [party(2, [], `"${pair.text}" is taken to mean two people.`), pair];
  }
  return single ? [party(1, [], "no companion is named, so the plan is for one."), single] : null;
}

/** In feedback, people who are named only count if they are said to join or to leave. */
function readChanges(sheet: Sheet, groups: Group[]): void {
  for (const step of findAll(sheet.rest(), STEP)) {
    const { count, count2, fewer, gone } = step.groups;
    const size = parseNumber(count ?? count2 ?? "one");
    const leaves = fewer ?? gone;
    sheet.state({ kind: "join", travellers: leaves ? -size : size }, step);
  }
  for (const group of groups.filter((one) => sheet.isFree(one))) {
    const around = sheet.around(group, sheet.clauseOf({ start: group.end - 1, end: group.end }));
    const words = { start: Math.min(around.start, sheet.clauseOf(group).start), end: around.end };
    const [leaves] = findAll(sheet.slice(words), LEAVES);
    const verb = leaves ?? findAll(sheet.slice(words), JOINS)[0];
    if (!verb) continue;
    const notes = assume(
      "Party",
      group.guessed ? `"${sheet.slice(group)}" is counted as two people.` : null,
      leaves ? null : ageNote(sheet, group),
    );
    const cue = { start: words.start + verb.start, end: words.start + verb.end };
    const travellers = leaves ? -group.size : group.size;
    const young = group.young && { young: { ages: group.ages } };
    sheet.state({ kind: "join", travellers, notes, ...young }, group, cue);
  }
}

/** A total with no word for people: "we are 4", "for 2", or "solo" if nobody comes along. */
function bareTotal(text: string, groups: readonly Group[]) {
  const [alone] = findAll(text, ALONE);
  const hasCompany = groups.some(({ young, besideWriter }) => young || besideWriter);
  return firstTotal(text, BARE_TOTALS) ?? (alone && !hasCompany ? { size: 1, span: alone } : null);
}

/** Reads the party, and returns its size where the text states one. */
export function readParty(
  sheet: Sheet,
  names: readonly Name[],
  isFirstText: boolean,
): number | null {
  sheet.take(...findAll(sheet.rest(), CAPACITY));
  const text = sheet.rest();
  const groups = findPeople(sheet, names);
  const stated = isFirstText || findAll(text, STEP).length === 0 ? firstTotal(text, TOTALS) : null;
  // "2 people and a baby" goes on counting. A group that is named elsewhere is among the total.
  const extra = groups.filter(
    ({ start }) => stated && /^ (?:and |plus |\+ |& )$/i.test(text.slice(stated.span.end, start)),
  );
  const someoneJoins = JOINS.test(text);
  const isChange = someoneJoins || LEAVES.test(text);
  const counted = groups.some((group) =>
    isFirstText ? group.counted : group.holdsWriter && !isChange,
  );
  const total = stated ?? (counted ? null : bareTotal(text, groups));
  if (total) {
    const travellers = total.size + sum(extra.map(({ size }) => size));
    const notes = groups.map((group) => ageNote(sheet, group));
    sheet.state(party(travellers, groups, ...notes), total.span, ...groups);
    return travellers;
  }

  const [first, ...others] = groups;
  const listsWriter = groups.some(({ besideWriter }) => besideWriter);
  const namesEveryone = isFirstText || counted || (listsWriter && !someoneJoins);
  if (first && namesEveryone) {
    const claim = addUp(sheet, groups, text);
    sheet.state(claim, first, ...others);
    return claim.travellers;
  }

  if (!isFirstText) {
    readChanges(sheet, groups);
    return null;
  }
  const [claim, span] = implied(sheet) ?? [];
  // These words have more to say, as "honeymoon" has of the trip's purpose.
  if (claim && span) sheet.note(claim, span);
  return claim?.travellers ?? null;
}
