import { anyOf } from "./text.ts";

const UNITS = "one two three four five six seven eight nine".split(" ");
const TEENS =
  "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

const WORD_VALUES = new Map([
  ...UNITS.map((word, index) => [word, index + 1] as const),
  ...TEENS.map((word, index) => [word, index + 10] as const),
  ...TENS.map((word, index) => [word, (index + 2) * 10] as const),
]);

const SCALES = new Map(
  Object.entries({
    "k thousand grand": 1e3,
    "l lakh lakhs lac lacs": 1e5,
    "m mn mil million millions": 1e6,
    "cr crore crores": 1e7,
  }).flatMap(([words, value]) => words.split(" ").map((word) => [word, value] as const)),
);

const TENS_AND_UNITS = `(?:${TENS.join("|")})(?:[ -](?:${UNITS.join("|")}))?`;
const SPELLED = String.raw`\b(?:${TENS_AND_UNITS}|${TEENS.join("|")}|${UNITS.join("|")})\b`;
const NOT_INSIDE_A_NUMBER = String.raw`(?<!\d)(?<!\d[.,'])`;
const SPACE_GROUPED = String.raw`\d{1,3}(?: \d{3}){1,3}(?:[.,]\d\d?)?`;
const PUNCTUATED = String.raw`\d{1,13}(?:[.,']\d{1,3}){0,5}`;
const DIGITS = String.raw`${NOT_INSIDE_A_NUMBER}(?:${SPACE_GROUPED}|${PUNCTUATED})(?!\d)`;
const SCALE = String.raw`(?:hundred|${[...SCALES.keys()].join("|")})(?!\p{L})`;
const BEFORE_A_SCALE = String.raw`(?:${DIGITS}|${SPELLED}|\b(?:half )?a(?= ))(?: and a half)?`;
const SCALED = `${BEFORE_A_SCALE}(?: ?${SCALE}){1,2}`;

/** A small whole number, in digits or words: "7", "twenty-one". */
export const COUNT = String.raw`(?:${NOT_INSIDE_A_NUMBER}(?:\b|(?<=\bx))\d{1,4}(?![.,]?\d)|${SPELLED})`;

/** Any amount: "1,50,000", "1.500", "2.5k", "one and a half lakh", "two hundred and fifty". */
export const AMOUNT = anyOf(
  `${SCALED}(?: ${SCALED}){0,2}(?: (?:and )?${TENS_AND_UNITS})?, ${DIGITS}, ${SPELLED}`,
);

/** The last separator is the decimal mark, unless three digits follow the only kind there is. */
function parseDigits(text: string, scaled: boolean): number {
  const groups = text.replaceAll("'", "").split(/[.,]/);
  const last = groups.pop() ?? "";
  const bothKinds = text.includes(".") && text.includes(",");
  const scaledFraction = scaled && groups.length === 1 && text.includes(".");
  const decimal = last.length !== 3 || bothKinds || scaledFraction || groups[0] === "0";
  return Number(groups.join("") + (decimal && groups.length > 0 ? "." : "") + last);
}

/** The value of text that `COUNT` or `AMOUNT` matched. */
export function parseNumber(text: string): number {
  const joined = text.toLowerCase().replace(/(?<=\d) (?=\d)/g, "");
  const parts = joined.match(/\d[\d.,']*|(?:and a |)half(?: a)?|[a-z]+/g) ?? [];
  let total = 0;
  let current = 0;
  for (const [index, part] of parts.entries()) {
    const scale = SCALES.get(part);
    if (scale) [total, current] = [total + current * scale, 0];
    else if (part === "hundred") current *= 100;
    else if (part.includes("half")) current += 0.5;
    else if (part === "a") current += 1;
    else if (/^\d/.test(part)) current += parseDigits(part, SCALES.has(parts[index + 1] ?? ""));
    else current += WORD_VALUES.get(part) ?? 0;
  }
  return Math.round((total + current) * 1000) / 1000;
}
