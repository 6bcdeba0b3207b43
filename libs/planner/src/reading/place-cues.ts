import { anyOf, BLANK, pattern } from "@tripmate/travel/parse/text";
import { AREA_WORDS } from "./words.ts";

/**
 * What the words before a name say of it. "to" and "visit" make it a destination even if the atlas
 * lacks it; "in" only suggests a place; "aside" is one that is no part of the trip.
 */
export type Cue = "from" | "to" | "visit" | "in" | "avoid" | "aside" | "none";

const LEAD_IN = `:? (?:(?:the|of|${[...AREA_WORDS].join("|")}) ){0,4}["(]?$`;
const WE_ARE = "(?:i'?m|i am|we'?re|we are)";

const RELATIVE = anyOf(`
  wife, husband, partner, friend, girlfriend, boyfriend, son, daughter, sister, brother, mum, mom,
  colleague, cousin`);
const ASIDE = anyOf(`
  citizens? of, passport from, nationals? of, born in, originally from, layover in,
  connect(?:ing|ion) in, name is, named, called, ${WE_ARE}, ${RELATIVE}, day[ -]trips? from,
  (?:far|away|hours?|minutes|km|miles|different) from, similar to, compared to,
  (?<!(?:'d|would|i|we) )like, (?:cheaper|warmer|better|colder) than, loved, enjoyed, went to,
  (?:was|were) in`);
const WOULD_NOT = "(?:don'?t|do not|rather not)(?: want to| need to| wish to)?";
const AVOID = anyOf(`
  avoid(?:ing)?, skip(?:ping)?, except(?: for)?, exclud(?:e|ing), without, not?, not (?:in|to),
  but not, other than, apart from, instead of, rather than, anywhere but, drop, remove,
  cut(?: out)?, leave out, take out, get rid of, forget(?: about)?, ditch, cancel, replace, swap,
  (?<!(?:never|not|n't) )been to, already (?:seen|visited|done),
  ${WOULD_NOT} (?:go to|visit|see|include|want|like|need)`);
const FROM = anyOf(`
  from, leav(?:e|ing), depart(?:ing|ure)?, out of, origin(?: is| to)?, ex,
  (?:live|living|based|located|currently|resident) (?:in|near), ${WE_ARE} in,
  home(?:town| airport)? is`);
const VISIT = anyOf(
  "visit(?:ing)?, explor(?:e|ing), tour(?:ing)?, cover(?:ing)?, add, includ(?:e|ing)",
);
/** After these, "to" starts a verb: "want to split the cost". */
const TAKES_A_VERB = anyOf(`
  want(?:s|ed)?, like, love, need, plan(?:ning)?, hop(?:e|ing), have, how, what, able, try(?:ing)?,
  wish, prefer, looking, not, where, time, things, places, ${BLANK}`);
const TO = anyOf(`(?<!\\b${TAKES_A_VERB} )to, destinations?(?: is| are)?, stop (?:in|at)`);
const IN = anyOf(
  "in, at, around, round, across, through, via, near, for, of, about, see, do, to, then, into",
);

const LEAVE_OUT = anyOf("miss, skip, drop, remove, cut, forget, leave out");
/** "Don't drop Kyoto" asks for it. */
export const KEEP = `(?:don'?t|do not|never|not to) ${LEAVE_OUT}`;

/** The first that matches counts. */
const CUES: [Cue, RegExp][] = [
  ["visit", pattern`\b${KEEP}${LEAD_IN}`],
  ["aside", pattern`(?:^|[.!?] )(?:my|our) ${RELATIVE} (?:in|from) $`],
  ["avoid", pattern`\b${AVOID}${LEAD_IN}`],
  ["aside", pattern`\b${ASIDE}${LEAD_IN}`],
  ["from", pattern`\b${FROM}${LEAD_IN}`],
  ["visit", pattern`\b${VISIT}${LEAD_IN}`],
  ["to", pattern`(?:\b${TO}|(?:${BLANK}|\b(?:holiday|vacation|honeymoon)) in)${LEAD_IN}`],
  ["in", pattern`\b${IN}${LEAD_IN}`],
];

const LONGEST_LINK = 30;
const CONJUNCTION = anyOf(String.raw`and, or, then, plus, also, maybe, finally, &, \+`);
const LIST_LINK = pattern`^\)? ?(?:[,/;+&-] ?)?(?:${CONJUNCTION} ){0,3}(?:the )?$`;

export function cueBefore(before: string): Cue {
  return CUES.find(([, phrase]) => phrase.test(before))?.[0] ?? "none";
}

/** Whether the text between two names makes them items of one list. */
export function linksAList(gap: string): boolean {
  return gap.length < LONGEST_LINK && LIST_LINK.test(gap);
}
