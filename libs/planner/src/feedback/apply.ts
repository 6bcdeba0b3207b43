import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { COUNT } from "@tripmate/travel/parse/numbers";
import { anyOf, blank, findAll, overlaps, pattern, textBefore } from "@tripmate/travel/parse/text";
import type { VisitTools } from "../brief/candidates.ts";
import { readFigures } from "../reading/figures.ts";
import { lengthBeside } from "../reading/length.ts";
import { findPlaceMentions } from "../reading/place-mentions.ts";
import { isPartOfName } from "../reading/places.ts";
import { wordsOf } from "../reading/tokens.ts";
import { findSightsAndStays, findWishes } from "../reading/wishes.ts";
import { FUNCTION_WORDS } from "../reading/words.ts";
import type { Draft } from "./draft.ts";
import { editBudget, editStyle } from "./edit-money.ts";
import { editNamed, spellAsKnown } from "./edit-named.ts";
import { editParty } from "./edit-party.ts";
import { editPlaces } from "./edit-places.ts";
import { editSections } from "./edit-sections.ts";
import { trimChosenStops } from "./edit-stops.ts";
import { editTastes } from "./edit-tastes.ts";
import { editDates, editLength } from "./edit-timing.ts";

const EDIT_VERB = anyOf(`add, make, change, move, extend, shorten, raise, increase, lower, reduce,
  swap, replace, switch, upgrade, push, postpone`);
/** The old figure in "5 days instead of 7". */
const SUPERSEDED = pattern`\b(?:instead of|rather than|not) (?:in |on |for )?(?:\p{Sc}|${COUNT}|\d|${MONTH}\b|a week)(?:(?! and )[^,.;\n]|[,.]\d){0,30}`;
/** "Don't add Nara" is kept from the rules, which would add it, and is left over. */
const FORBIDDEN = pattern`\b(?:don'?t|do not|no need to|never) ${EDIT_VERB}\b(?:(?! (?:and|but) )[^,.;!?\n]|[,.]\d)*`;
/** A day trip is an outing from a stop: it adds neither a day nor a stop. */
const DAY_OF_AN_OUTING = pattern`\bday(?=[ -]trip to )`;
const OUTING_TO = pattern`\bday[ -]trip to $`;
const CLAUSE = pattern`(?:(?![.,;!?](?:\s|$)|\n| (?:and|but|with|plus) ).)+(?: (?:and|but|with|plus) )?`;
const COURTESIES = new Set(
  `actually else everything find fine good great hello hi look looks lovely nice otherwise overall perfect
  plan rest sorry thank thanks keep same change changes draft trip`.split(/\s+/),
);

/** The clauses that no rule dealt with, leaving out mere courtesies. */
function leftOver(text: string, draft: Draft): string[] {
  return findAll(text, CLAUSE)
    .filter((clause) => !draft.understood.some((span) => overlaps(span, clause)))
    .map((clause) => clause.text.trim().replace(/^(?:and|but|also) | (?:and|but|with|plus)$/gi, ""))
    .filter(
      (clause) =>
        /\d/.test(clause) ||
        wordsOf(clause).some(({ lower }) => !FUNCTION_WORDS.has(lower) && !COURTESIES.has(lower)),
    );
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

  editLength(
    draft,
    text,
    lengths.filter((length) => !ofStops.includes(length)),
  );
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
