// Children's ages: those that are given, and those that a word such as "toddler" stands for.
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { findAll, pattern } from "@tripmate/travel/parse/text";

const USUAL_AGES: [RegExp, number][] = [
  [/\b(?:bab(?:y|ies)|infants?|newborns?)\b/i, 0],
  [/\btoddlers?\b/i, 2],
  [/\bteen(?:s|agers?|age)?\b/i, 15],
];
const AGE = pattern`(?<figure>${COUNT})(?<inMonths>[ -]?months?)?`;

/** Each figure in `text` as an age in whole years. */
export function agesIn(text: string): number[] {
  return findAll(text, AGE).map(({ groups: { figure = "", inMonths } }) =>
    Math.floor(parseNumber(figure) / (inMonths ? 12 : 1)),
  );
}

export function usualAgeOf(words: string): number | undefined {
  return USUAL_AGES.find(([word]) => word.test(words))?.[1];
}

export const takenAsAged = (words: string, age: number): string =>
  `"${words}" is taken as ${age === 0 ? "under 1" : `aged ${age}`}.`;
