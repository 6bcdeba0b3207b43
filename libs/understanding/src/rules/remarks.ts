// In feedback, a wrong change is worse than none. These rules keep remarks from becoming changes.
import type { Place } from "@tripmate/contracts";
import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { COUNT } from "@tripmate/travel/parse/numbers";
import { anyOf, findAll, overlaps, pattern } from "@tripmate/travel/parse/text";
import { spanOf, type Clause, type Sheet } from "../sheet.ts";
import { unread, type Claim } from "../statement.ts";
import { NOT_UNDERSTOOD, unknownWords } from "./leftovers.ts";
import type { Name } from "./names.ts";
import { NEGATIONS } from "./words.ts";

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
const WISHES = pattern`\b(?:${EDIT}|cheaper|nicer|simpler|hostels?|want|need|prefer|drop|skip|cut|instead|please|keep|include|let's|rather|would|'d|start|leave|only|enough|plenty|can (?:we|you)|could)\b`;
const THANKS = pattern`^\W*(?:many )?(?:thanks|thank you|cheers)(?: (?:so much|a lot|again))?(?: \p{L}+)?\W*$`;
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
    } else if ((PRAISES.test(text) || THANKS.test(text)) && !WISHES.test(text)) {
      sheet.state({ kind: "context", reason: "It asks for no change." }, span);
    }
  }
}

/** These only add to the days, or are named in full, so that a stray word beside them does no harm. */
const HARMLESS: Claim["kind"][] = [
  "context",
  "other",
  "question",
  "sight",
  "event",
  "lighten",
  "need",
  "stay",
  "section",
];
const ORDERS = pattern`^\W*(?:(?:and|but|so|also|just|please|kindly|let's|(?:can|could) (?:we|you)) )*(?:${EDIT}|drop|skip|cut|remove|start|do|go|take|keep|put)\b|\binstead\b`;
const COMPLAINS = pattern`\btoo (?:long|short|much|many|few|little|early|late|soon|high|low|far)\b|(?:\bnot|n't)(?: \w+)? enough\b|\bmore than (?:we|i)\b`;
const OTHER_USE_OF_A_PLACE = pattern`\b(?:depart\w*|origin|leav\w+|home|based?|liv\w+|return\w*|airport|flights?|fly\w*|hotels?|last|went|outbound|tickets?)\b`;
const MUSES = pattern`\b(?:i thought|wish (?:we|i|it)|if only|(?:would|'d) have (?:liked|loved|been)|(?:was|were) going to|tempted|one day(?= we| i))`;
const STANDS_IN = pattern`\b(?:instead|replac\w+|place of|swap\w*)\b`;
const A_HEAD_COUNT = pattern`\bhead ?count|${COUNT} (?:extra|more|fewer|less)\b|\b(?:makes|so) ${COUNT}\b(?! \w)`;
const FIGURES: Claim["kind"][] = ["length", "lengthen", "dates", "budget", "party", "stop"];

const changesTheRoute = (claim: Claim) =>
  (claim.kind === "avoid" && claim.place !== null) ||
  claim.kind === "length" ||
  claim.kind === "stop";

/** Whether what was read from a clause may be the opposite of what it says, or about something else. */
function isGuesswork(sheet: Sheet, clause: Clause, names: readonly Name[]): boolean {
  const claims = sheet.found.filter((found) => overlaps(clause, found)).map(({ claim }) => claim);
  const unknown = unknownWords(sheet, clause);
  const isHedged = SUPPOSES.test(clause.text) || unknown.some(({ lower }) => NEGATIONS.has(lower));
  const allowed = ORDERS.test(clause.text) && !isHedged ? 2 : 0;
  const hasStrayPlace = names.some(
    (name) => name.prominent && overlaps(clause, name) && sheet.isFree(name),
  );
  const isAboutPeople = claims.some(({ kind }) => kind === "join") && !isHedged;
  if (MUSES.test(clause.text) && claims.some(({ kind }) => kind !== "context")) return true;
  if (
    isAboutPeople &&
    (STANDS_IN.test(clause.text) || A_HEAD_COUNT.test(sheet.rest(sheet.around(clause))))
  )
    return true;
  if (
    unknown.length > allowed &&
    !isAboutPeople &&
    claims.some(({ kind }) => !HARMLESS.includes(kind))
  )
    return true;
  if (COMPLAINS.test(sheet.rest(clause)) && claims.some(({ kind }) => FIGURES.includes(kind)))
    return true;
  const addsAStop = claims.some((claim) => claim.kind === "stop" && !claim.stay);
  if (addsAStop && OTHER_USE_OF_A_PLACE.test(sheet.rest(clause))) return true;
  return hasStrayPlace && claims.some(changesTheRoute);
}

/** On a route of several stops, "Naples instead" does not say instead of which. */
function takeBackVagueSwaps(sheet: Sheet): void {
  const swaps = sheet.found.filter(
    (found) =>
      found.claim.kind === "stop" &&
      found.claim.only &&
      /instead|rather|prefer/i.test(sheet.slice(found)),
  );
  const dropsAStop = sheet.found.some(({ claim }) => claim.kind === "avoid" && claim.place);
  for (const swap of swaps) {
    if (dropsAStop) Object.assign(swap.claim, { only: false });
    else {
      sheet.withdraw(swap);
      sheet.state(unread("It does not say which stop this is to replace."), swap);
    }
  }
}

/** A clause changes the trip only if all of it is understood, or if it is a plain order. */
export function takeBackGuesses(
  sheet: Sheet,
  names: readonly Name[],
  route: readonly Place[],
): void {
  if (route.length > 1) takeBackVagueSwaps(sheet);
  for (const clause of sheet.clauses.filter((one) => isGuesswork(sheet, one, names))) {
    sheet.withdraw(clause);
    sheet.state(unread(NOT_UNDERSTOOD), spanOf(...clause.words));
  }
  // "Too cheap, we want a nicer hotel" is one wish, about the hotel.
  const ofTheHotel = sheet.found.some(
    ({ claim }) => claim.kind === "restyle" && claim.of === "hotel_class",
  );
  const steps = sheet.found.filter(({ claim }) => claim.kind === "restyle");
  const kept = steps.findLast(
    ({ claim }) => !ofTheHotel || (claim.kind === "restyle" && claim.of === "hotel_class"),
  );
  const ways = new Set(steps.map(({ claim }) => claim.kind === "restyle" && claim.step));
  for (const step of steps.filter((one) => one !== kept || ways.size > 1)) {
    sheet.withdraw(step);
    if (ways.size > 1)
      sheet.state(unread("It is not clear whether this is to cost more or less."), step);
  }
}
