import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { COUNT } from "@tripmate/travel/parse/numbers";
import { anyOf, blank, findAll, overlaps, pattern, textBefore } from "@tripmate/travel/parse/text";
import type { VisitTools } from "../brief/candidates.ts";
import { readFigures } from "../reading/figures.ts";
import { lengthBeside } from "../reading/length.ts";
import { findPlaceMentions } from "../reading/place-mentions.ts";
import { isPartOfName } from "../reading/places.ts";
import { wordsOf, type Word } from "../reading/tokens.ts";
import { findSightsAndStays, findWishes } from "../reading/wishes.ts";
import { FUNCTION_WORDS, setOf } from "../reading/words.ts";
import type { Draft } from "./draft.ts";
import { editBudget } from "./edit-budget.ts";
import { editNamed, spellAsKnown } from "./edit-named.ts";
import { editParty } from "./edit-party.ts";
import { editPlaces } from "./edit-places.ts";
import { editSections } from "./edit-sections.ts";
import { trimChosenStops } from "./edit-stops.ts";
import { editStyle } from "./edit-style.ts";
import { editTastes } from "./edit-tastes.ts";
import { editDates, editLength } from "./edit-timing.ts";

const EDIT_VERB = anyOf(`
  add, make, change, move, extend, shorten, raise, increase, lower, reduce, swap, replace, switch,
  upgrade, push, postpone`);
/** The mark inside "1,500" or "2.5k", which ends no clause. */
const IN_A_NUMBER = String.raw`[,.]\d`;
const FIGURE_START = String.raw`(?:in |on |for )?(?:\p{Sc}|${COUNT}|\d|${MONTH}\b|a week)`;
const FIGURE_REST = String.raw`(?:(?! and )[^,.;\n]|${IN_A_NUMBER}){0,30}`;
/** The old figure in "5 days instead of 7". */
const SUPERSEDED = pattern`\b(?:instead of|rather than|not) ${FIGURE_START}${FIGURE_REST}`;
const REST_OF_CLAUSE = String.raw`(?:(?! (?:and|but) )[^,.;!?\n]|${IN_A_NUMBER})*`;
/** "Don't add Nara" is kept from the rules, which would add it, and is left over. */
const FORBIDDEN = pattern`\b(?:don'?t|do not|no need to|never) ${EDIT_VERB}\b${REST_OF_CLAUSE}`;
/** A day trip is an outing from a stop: it adds neither a day nor a stop. */
const DAY_OF_AN_OUTING = pattern`\bday(?=[ -]trip to )`;
const OUTING_TO = pattern`\bday[ -]trip to $`;

const CONJUNCTION = " (?:and|but|with|plus)";
const CLAUSE_END = String.raw`[.,;!?](?:\s|$)|\n|${CONJUNCTION} `;
const CLAUSE = pattern`(?:(?!${CLAUSE_END}).)+(?:${CONJUNCTION} )?`;
const LOOSE_ENDS = new RegExp(`^(?:and|but|also) |${CONJUNCTION}$`, "gi");
const COURTESIES = setOf(`
  actually else everything find fine good great hello hi look looks lovely nice otherwise overall
  perfect plan rest sorry thank thanks keep same change changes draft trip
`);

function saysSomething(clause: string): boolean {
  const isEmpty = ({ lower }: Word) => FUNCTION_WORDS.has(lower) || COURTESIES.has(lower);
  return /\d/.test(clause) || !wordsOf(clause).every(isEmpty);
}

/** The clauses that no rule dealt with, leaving out mere courtesies. */
function leftOver(text: string, draft: Draft): string[] {
  return findAll(text, CLAUSE)
    .filter((clause) => !draft.understood.some((span) => overlaps(span, clause)))
    .map((clause) => clause.text.trim().replace(LOOSE_ENDS, ""))
    .filter(saysSomething);
}

/** Edits the draft by every rule that the tidied feedback meets, and returns the rest of it. */
export async function applyFeedback(
  draft: Draft,
  feedback: string,
  tools: VisitTools,
): Promise<string[]> {
  const superseded = findAll(feedback, SUPERSEDED);
  const hidden = [FORBIDDEN, DAY_OF_AN_OUTING].flatMap((phrase) => findAll(feedback, phrase));
  const text = blank(feedback, [...superseded, ...hidden]);
  draft.understood.push(...superseded);
  const { budget, lengths, party, dates, rest } = readFigures(text, draft.state.request.today);

  const found = await findPlaceMentions(rest, tools);
  const known = found.filter(({ matches }) => matches.length > 0);
  const names = findSightsAndStays(rest, known);
  const mentions = found.filter(
    (mention) => !isPartOfName(mention, names) && !OUTING_TO.test(textBefore(feedback, mention)),
  );
  const ofStops = mentions.map((mention) => lengthBeside(text, mention, lengths));
  const ofTheTrip = lengths.filter((length) => !ofStops.includes(length));

  editLength(draft, text, ofTheTrip);
  editDates(draft, dates);
  editParty(draft, text, party);
  editBudget(draft, text, budget);
  await editPlaces(draft, { text, mentions, lengths }, tools);
  trimChosenStops(draft);

  const named = findWishes(
    spellAsKnown(draft, rest),
    mentions.filter((mention) => draft.understood.includes(mention)),
  );
  editNamed(draft, rest, named);
  const wording = blank(text, draft.understood);
  editStyle(draft, wording);
  editTastes(draft, wording);
  editSections(draft, wording);
  return leftOver(feedback, draft);
}
