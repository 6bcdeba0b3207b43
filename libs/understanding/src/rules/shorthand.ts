import { COUNT } from "@tripmate/travel/parse/numbers";
import { pattern } from "@tripmate/travel/parse/text";
import editDistance from "damerau-levenshtein";

const SPELLED_OUT = new Map(
  Object.entries({
    from: "frm fm",
    and: "n",
    with: "w",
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
const AFTER_A_COUNT = pattern`${COUNT} ?$`;

/** A word in full, if it is shorthand or a slip in what a number counts: "frm", "5 dyas". */
export function spellOut(word: string, before: string): string {
  const lower = word.toLowerCase();
  const isCounted = AFTER_A_COUNT.test(before);
  // A single letter may be an initial, or the unit of "4N/5D".
  if (word.length === 1 && (word !== lower || /\d ?$|\S$/.test(before))) return word;
  if (lower === "form" && /[,.] $/.test(before)) return "from";
  const isSlipOf = (unit: string) =>
    unit[0] === lower[0] &&
    unit.length - lower.length <= 1 &&
    !unit.startsWith(lower) &&
    editDistance(lower, unit).steps === 1;
  return (
    SPELLED_OUT.get(lower) ??
    (isCounted && lower.length >= 4 ? UNITS.find(isSlipOf) : undefined) ??
    word
  );
}
