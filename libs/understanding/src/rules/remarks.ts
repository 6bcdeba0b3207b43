// In feedback, a wrong change is worse than none. These clauses are kept from the rules that make changes.
import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { COUNT } from "@tripmate/travel/parse/numbers";
import { anyOf, findAll, pattern } from "@tripmate/travel/parse/text";
import { spanOf, type Sheet } from "../sheet.ts";
import { unread } from "../statement.ts";
import { NOT_UNDERSTOOD, unknownWords } from "./leftovers.ts";

const EDIT = anyOf(
  "add, make, change, move, extend, shorten, raise, increase, lower, reduce, swap, replace, switch, upgrade, push, postpone, touch",
);
const FORBIDS = pattern`\b(?:don'?t|do not|no need to|never|without) ${EDIT}`;
const ASKS = pattern`^\W*(?:(?:and|but|also|please|so) )*(?:why(?! not| don'?t)|what(?! about| if)|which|who|when|where|how(?! about)|is(?! it possible| there any way)|are|does|do (?:we|you|i|they)|will (?:we|it|the)|(?:(?:can|could) you )?(?:find out|check|confirm|tell (?:me|us)|let (?:me|us) know|ask))\b`;
const PRAISES = pattern`\b(?:looks?|sounds?|is|are|'s) (?:\w+ )?(?:great|good|fine|perfect|lovely|ideal|spot on|right|brilliant|amazing)\b|\b(?:love|like) (?:the|it|that)\b(?! to)|\b(?:as|the way) (?:it is|they are)`;
const WISHES = pattern`\b(?:${EDIT}|want|need|prefer|drop|skip|cut|instead|please|keep|include|let's|rather|would|'d|start|leave|only)\b`;
const FIGURE = String.raw`(?:in |on |for |the )?(?:\p{Sc}|${COUNT}|\d|${MONTH}\b|a week)`;
/** The old figure in "5 days instead of 7". */
const SUPERSEDED = pattern`\b(?:instead of|rather than|not) ${FIGURE}(?:(?! and )[^,.;\n]|[,.]\d){0,30}|\bfrom ${COUNT}(?: (?:days|nights|people))?(?= (?:down |up )?to ${COUNT}(?! ${MONTH}|st|nd|rd|th|\.))`;

export function takeSuperseded(sheet: Sheet): void {
  sheet.take(...findAll(sheet.rest(), SUPERSEDED));
}

/** Sets apart the questions, the praise and the changes that are forbidden. */
export function setRemarksApart(sheet: Sheet): void {
  for (const { text, words } of sheet.clauses.filter(
    (clause) => clause.words.length > 0 && sheet.isFree(clause),
  )) {
    const span = spanOf(...words);
    const isOrder = /^\W*(?:and )?(?:do (?!we|you|i|they)|which leaves)/i.test(text);
    if (ASKS.test(text) && !isOrder) sheet.state({ kind: "question" }, span);
    else if (FORBIDS.test(text))
      sheet.state({ kind: "context", reason: "It asks for something to stay as it is." }, span);
    else if (PRAISES.test(text) && !WISHES.test(text))
      sheet.state({ kind: "context", reason: "It asks for no change." }, span);
  }
}

/** A clause that is mostly unknown words, and wishes for nothing, may mean anything. */
export function distrustRamblings(sheet: Sheet): void {
  for (const clause of sheet.clauses) {
    if (unknownWords(sheet, clause).length < 2 || WISHES.test(clause.text)) continue;
    const hasFigure = sheet.found.some(
      ({ start, claim }) =>
        sheet.clauseOf({ start, end: start }) === clause &&
        ["length", "dates", "budget", "party", "interest", "stop", "mode", "style"].includes(
          claim.kind,
        ),
    );
    if (!hasFigure) continue;
    sheet.withdraw(clause);
    sheet.state(unread(NOT_UNDERSTOOD), spanOf(...clause.words));
  }
}
