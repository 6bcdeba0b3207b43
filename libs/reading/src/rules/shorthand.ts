import { COUNT } from "@tripmate/travel/parse/numbers";
import { pattern } from "@tripmate/travel/parse/text";
import editDistance from "damerau-levenshtein";

const SPELLED_OUT = new Map(
  Object.entries({
    from: "frm fm fom fron",
    and: "n",
    with: "w",
    night: "nite",
    nights: "nites nts ngts",
    days: "dys",
    adults: "adt adts ad",
    children: "chd chld",
    business: "biz",
    arrives: "arr",
    departs: "dep",
    "don't": "dont",
    "can't": "cant",
    "as well": "aswell",
    cheaper: "cheeper",
  }).flatMap(([word, forms]) => forms.split(" ").map((form) => [form, word] as const)),
);

const UNITS = ["days", "nights", "weeks", "adults", "people", "children"];
/** Slips in these are mended wherever they stand, if a letter is lost or two change places. */
const COMMON_WORDS =
  "make should stretch change shorten extend budget hotel instead remove travel".split(" ");
const AFTER_A_COUNT = pattern`${COUNT} ?$`;

/** A word in full, if it is shorthand or a slip in what a number counts: "frm", "5 dyas". */
export function spellOut(word: string, before: string): string {
  const lower = word.toLowerCase();
  const isCounted = AFTER_A_COUNT.test(before);
  // A single letter may be an initial, or the unit of "4N/5D".
  if (word.length === 1 && (word !== lower || /\d ?$|\S$/.test(before))) return word;
  if (lower === "form" && !/\b(?:an?|the|this|that|visa|entry|in|to|of) $/i.test(before)) {
    return "from";
  }
  const isSlipOf = (unit: string) =>
    unit[0] === lower[0] &&
    unit.length - lower.length <= 1 &&
    !unit.startsWith(lower) &&
    editDistance(lower, unit).steps === 1;
  const sorted = (letters: string) => Array.from(letters).sort().join("");
  const isMistyped = (common: string) =>
    ((lower.length === common.length - 1 && lower.length > 4) ||
      (lower.length === common.length && sorted(lower) === sorted(common))) &&
    isSlipOf(common);
  return (
    SPELLED_OUT.get(lower) ??
    (word === lower ? COMMON_WORDS.find(isMistyped) : undefined) ??
    (isCounted && lower.length >= 4 ? UNITS.find(isSlipOf) : undefined) ??
    word
  );
}
