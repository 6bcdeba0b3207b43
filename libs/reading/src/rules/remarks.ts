// The parts of feedback that ask for no change: praise, questions and the figures that are replaced.
import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { COUNT } from "@tripmate/travel/parse/numbers";
import { anyOf, findAll, pattern } from "@tripmate/travel/parse/text";
import { spanOf, type Sheet } from "../sheet.ts";
import { WORDS_FOR } from "./allowances.ts";

export const EDIT =
  anyOf(`add, make, change, move, extend, shorten, raise, increase, lower, reduce, swap, replace, switch, upgrade, push,
  postpone, touch, stretch, trim, knock, bring, shift, give`);
const FORBIDS = pattern`\b(?:don'?t|do not|no need to|never|without) ${EDIT}(?! (?:the|our|my) ${WORDS_FOR.pets})`;
const QUESTION_WORD =
  anyOf(`why(?! not| don'?t), what(?! about| if), which(?! leaves), who, when, where, how(?! about), are, does,
  is(?! it possible| there any (?:way|chance)), do (?:we|you|i|they), will (?:we|it|the)`);
const ENQUIRES = anyOf(
  "find out, check(?! in| out), confirm, tell (?:me|us), let (?:me|us) know, ask",
);
const ASKS = pattern`^\W*(?:(?:and|but|also|please|so) )*(?:${QUESTION_WORD}|(?:(?:can|could) you )?${ENQUIRES})\b`;
const GOOD = anyOf("great, good, fine, perfect, lovely, ideal, spot on, right, brilliant, amazing");
const PRAISES = pattern`\b(?:looks?|sounds?|is|are|'s) (?:\w+ )?${GOOD}\b|\b(?:love|like) (?:the|it|that)\b(?! to)|\b(?:as|the way) (?:it is|they are)`;
const WISHES = pattern`\b(?:${EDIT}|cheaper|nicer|simpler|hostels?|dorms?|(?:shared|private) rooms?|want|need|prefer|drop|skip|cut|instead|please|keep|include|let's|rather|would|'d|start|leave|only|enough|plenty|can (?:we|you)|could)\b`;
const THANKS = pattern`^\W*(?:many )?(?:thanks|thank you|cheers)(?: (?:so much|a lot|again))?(?: \p{L}+)?\W*$`;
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
    } else if ((PRAISES.test(text) || THANKS.test(text)) && !WISHES.test(text)) {
      sheet.state({ kind: "context", reason: "It asks for no change." }, span);
    }
  }
}
