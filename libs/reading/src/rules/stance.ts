// How a text stands towards something that it names: wanting it, refusing it, or not minding.
import { anyOf, pattern, type Span } from "@tripmate/travel/parse/text";
import { spanOf, type Sheet } from "../sheet.ts";
import { denialOf } from "./roles.ts";

export interface Stance extends Span {
  is: "wanted" | "refused" | "permitted" | "unneeded";
}

const SMALL_WORDS = "(?: (?:an?|the|with|in|to|be|have|take|eat|stay(?:ing)?|sleep(?:ing)?))*";
const FINE = anyOf("fine, ok(?:ay)?, acceptable, alright, no problem, will do, would do");
const PERMITS = {
  before: pattern`\b(?:(?:don'?t|do not|wouldn'?t) mind|happy|open|fine with|ok(?:ay)? with)${SMALL_WORDS} $`,
  after: pattern`^(?: (?:is|are|would be|will be|also|just|totally|perfectly))* ${FINE}\b`,
};
const NO_LONGER = pattern`\b(?:no longer|(?:does|do)(?:n'?t| not) have to)(?: (?:needs?|want|require))?${SMALL_WORDS} $`;
const OF_A_NEED = pattern`\b(?:need(?:s|ed)?|necessary|forget|drop|remove)\b`;

/** The stance takes in `span` and the words that show it. */
export function stanceOn(sheet: Sheet, span: Span): Stance {
  const before = sheet.before(span);
  const withLead = (lead: string) => ({ start: span.start - lead.length, end: span.end });

  const permitsBefore = PERMITS.before.exec(before)?.[0];
  if (permitsBefore) return { is: "permitted", ...withLead(permitsBefore) };
  const noLonger = NO_LONGER.exec(before)?.[0];
  if (noLonger) return { is: "unneeded", ...withLead(noLonger) };
  const denial = denialOf(sheet, span);
  if (denial) {
    const is = OF_A_NEED.test(sheet.slice(denial)) ? "unneeded" : "refused";
    return { is, ...spanOf(span, denial) };
  }
  const permitsAfter = PERMITS.after.exec(sheet.after(span))?.[0] ?? "";
  return {
    is: permitsAfter ? "permitted" : "wanted",
    start: span.start,
    end: span.end + permitsAfter.length,
  };
}

const NEGATION = pattern`\b(?:no|not|never|cannot|without|nobody|none|neither|hates?|dislikes?|allerg\w+|intoleran\w+)\b|n't\b`;

/** Whether a negation that no rule has read stands in the same part of the clause. */
export function hasStrayNegation(sheet: Sheet, span: Span): boolean {
  const { start, end } = sheet.around(span, sheet.clauseOf(span));
  const joint = /\b(?:and|but|with)\b|¦/i;
  const before = sheet.rest({ start, end: span.start }).split(joint).at(-1) ?? "";
  const after = sheet.rest({ start: span.end, end: Math.max(end, span.end) }).split(joint)[0] ?? "";
  return NEGATION.test(`${before} ${after}`);
}

/** Between the items of a list. */
export const AND_OR = "(?:,? (?:and/or|and|or|nor|&|as well as) |, ?| ?/ ?)";
