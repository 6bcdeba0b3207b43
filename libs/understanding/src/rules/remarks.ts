// In feedback, a wrong change is worse than none. These rules keep remarks from becoming changes.
import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { COUNT } from "@tripmate/travel/parse/numbers";
import { anyOf, findAll, overlaps, pattern, type Span } from "@tripmate/travel/parse/text";
import { spanOf, type Sheet } from "../sheet.ts";
import { unread, type Claim } from "../statement.ts";
import { NOT_UNDERSTOOD, unknownWords } from "./leftovers.ts";
import type { Name } from "./names.ts";

const EDIT =
  anyOf(`add, make, change, move, extend, shorten, raise, increase, lower, reduce, swap, replace, switch, upgrade, push,
  postpone, touch, stretch, trim, knock, bring, shift, give`);
const FORBIDS = pattern`\b(?:don'?t|do not|no need to|never|without) ${EDIT}`;
const QUESTION_WORD =
  anyOf(`why(?! not| don'?t), what(?! about| if), which(?! leaves), who, when, where, how(?! about), are, does,
  is(?! it possible| there any (?:way|chance)), do (?:we|you|i|they), will (?:we|it|the)`);
const ENQUIRES = anyOf(
  "find out, check(?! in| out), confirm, tell (?:me|us), let (?:me|us) know, ask",
);
const ASKS = pattern`^\W*(?:(?:and|but|also|please|so) )*(?:${QUESTION_WORD}|(?:(?:can|could) you )?${ENQUIRES})\b`;
const GOOD = anyOf("great, good, fine, perfect, lovely, ideal, spot on, right, brilliant, amazing");
const PRAISES = pattern`\b(?:looks?|sounds?|is|are|'s) (?:\w+ )?${GOOD}\b|\b(?:love|like) (?:the|it|that)\b(?! to)|\b(?:as|the way) (?:it is|they are)`;
const WISHES = pattern`\b(?:${EDIT}|want|need|prefer|drop|skip|cut|instead|please|keep|include|let's|rather|would|'d|start|leave|only|enough|plenty|can (?:we|you)|could)\b`;
const SUPPOSES = pattern`\b(?:if|unless|wondered|whether|in case)\b`;
const FIGURE = String.raw`(?:in |on |for |the )?(?:\p{Sc}|${COUNT}|\d|${MONTH}\b|a week)`;
const OLD_FIGURE = String.raw`\b(?:instead of|rather than|not) ${FIGURE}(?:(?! and )[^,.;\n]|[,.]\d){0,30}`;
const FROM_A_FIGURE = String.raw`\bfrom ${COUNT}(?: (?:days|nights|people))?(?= (?:down |up )?to ${COUNT}(?! ${MONTH}|st|nd|rd|th|\.))`;
const SUPERSEDED = pattern`${OLD_FIGURE}|${FROM_A_FIGURE}`;

/** The old figure in "5 days instead of 7" and "from 7 to 5 days". */
export function takeSuperseded(sheet: Sheet): void {
  sheet.take(...findAll(sheet.rest(), SUPERSEDED));
}

/** Sets apart the questions, the praise and the changes that are forbidden. */
export function setRemarksApart(sheet: Sheet): void {
  for (const clause of sheet.clauses.filter((one) => one.words.length > 0 && sheet.isFree(one))) {
    const { text } = clause;
    const span = spanOf(...clause.words);
    if (ASKS.test(text)) {
      sheet.state({ kind: "question" }, span);
    } else if (FORBIDS.test(text)) {
      sheet.state({ kind: "context", reason: "It asks for something to stay as it is." }, span);
    } else if (PRAISES.test(text) && !WISHES.test(text)) {
      sheet.state({ kind: "context", reason: "It asks for no change." }, span);
    }
  }
}

const SWEEPING: Claim["kind"][] = [
  "length",
  "lengthen",
  "dates",
  "shift",
  "budget",
  "party",
  "interest",
  "stop",
  "mode",
  "style",
  "pace",
  "origin",
];
const changesTheRoute = (claim: Claim) =>
  (claim.kind === "avoid" && claim.place) || claim.kind === "length" || claim.kind === "stop";

/**
 * Takes back what was read from words that may mean something else: a clause of unknown words that
 * wishes for nothing, and a change of route in a clause that has a place with no part in it.
 */
export function takeBackGuesses(sheet: Sheet, names: readonly Name[]): void {
  const holds = (span: Span, test: (claim: Claim) => unknown) =>
    sheet.found.some((found) => overlaps(span, found) && test(found.claim));
  for (const clause of sheet.clauses) {
    const unknown = unknownWords(sheet, clause);
    const rambles =
      unknown.length >= 2 && (!WISHES.test(clause.text) || SUPPOSES.test(clause.text));
    const hasStrayPlace = names.some(
      (name) => name.prominent && !name.isWord && overlaps(clause, name) && sheet.isFree(name),
    );
    if (
      (rambles && holds(clause, ({ kind }) => SWEEPING.includes(kind))) ||
      (hasStrayPlace && holds(clause, changesTheRoute))
    ) {
      sheet.withdraw(clause);
      sheet.state(unread(NOT_UNDERSTOOD), spanOf(...clause.words));
    }
  }
  // "Too cheap, we want a nicer hotel" is one wish, about the hotel.
  const ofTheHotel = sheet.found.some(
    ({ claim }) => claim.kind === "restyle" && claim.of === "hotel_class",
  );
  const steps = sheet.found.filter(({ claim }) => claim.kind === "restyle");
  const kept = steps.findLast(
    ({ claim }) => !ofTheHotel || (claim.kind === "restyle" && claim.of === "hotel_class"),
  );
  for (const step of steps.filter((one) => one !== kept)) sheet.withdraw(step);
}
