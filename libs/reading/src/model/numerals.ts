// The figures that a quote holds, in digits or in words, so that a model's figure can be checked.
import { findAmounts } from "@tripmate/travel/parse/amounts";
import { fold } from "@tripmate/travel/parse/text";

/** Model-written. Each row counts from one, and "-" skips a number. A word may take an ending. */
const COUNTING = [
  "un dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince",
  "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze",
  "ein zwei drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn vierzehn funfzehn",
  "- zweit dritt viert funft sechst",
  "un due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici",
  "um dois tres quatro cinco seis sete oito nove dez onze doze treze catorze quinze",
  "- duas",
  "een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien",
  "jed dw trz czter piec szes siedem osiem dziewiec dziesiec",
  "- dwoj troj czwor",
  "од дв тр четыр пят шест сем восем девят десят",
  "- вдво втро вчетвер впятер",
  "- - - четвер",
  "ek do teen char paanch",
  "एक दो तीन चार पांच छह सात आठ नौ दस",
  "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열",
  "하루 이틀 사흘 나흘 닷새",
  "하나 둘 셋 넷",
  "- - - - vijv zess",
  `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
  sixteenth seventeenth eighteenth nineteenth twentieth - - - - - - - - - thirtieth`,
].map((row) => row.split(/\s+/).map(fold));
const LONGEST_ENDING = 3;

const HAN_DIGITS = "〇一二三四五六七八九";
const SCALES: [RegExp, number][] = [
  [/\b(?:mil|mille|duizend|tys)\b|mila\b|tausend|тыс|हज़ार|हजार|[千천]/iu, 1e3],
  [/[万萬만]/u, 1e4],
  [/लाख/u, 1e5],
  [/\bmil+[ijh]?[oõ]|млн|миллион/iu, 1e6],
];

/** "十二" is 12. Larger numbers are left to their scale, as "三" and "万" are. */
function hanNumbers(text: string): number[] {
  const runs = text.replace(/[两兩]/g, "二").match(/[一二三四五六七八九十]{1,3}/g) ?? [];
  return runs.map((run) => {
    const [tens = "", units] = run.split("十");
    const digit = (character = "") => Math.max(0, HAN_DIGITS.indexOf(character));
    return units === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(units);
  });
}

/** Digits of the Arabic and Indian scripts, each of which ends in the bits of its value or six more. */
function withPlainDigits(text: string): string {
  return text.replace(/[\u0660-\u0669\u06f0-\u06f9]|[\u0966-\u096f\u09e6-\u09ef]/g, (digit) => {
    const code = digit.charCodeAt(0);
    return String((code & 0xf) - (code > 0x900 ? 6 : 0));
  });
}

/** Every way to read the digits, since "1.500" is one figure in German and may be two in a date. */
function numbersInDigits(text: string): number[] {
  const amounts = findAmounts(text).map(({ value }) => value);
  const decimals = text.match(/\d+(?:[.,]\d\d?(?!\d))?/g) ?? [];
  const runs = text.match(/\d+/g) ?? [];
  const grouped = text.match(/\d{1,3}(?:[ .,]\d{3})+/g) ?? [];
  return [
    ...amounts,
    ...decimals.map((digits) => Number(digits.replace(",", "."))),
    ...runs.map(Number),
    ...grouped.map((digits) => Number(digits.replace(/\D/g, ""))),
  ];
}

function hasStem(word: string, stem: string): boolean {
  if (!stem || !word.startsWith(stem)) return false;
  return word.normalize().length - stem.normalize().length <= LONGEST_ENDING;
}

/** English needs only its ordinals, the last row: its other number words are read as amounts. */
function numbersInWords(text: string, language: string): number[] {
  const rows = language === "en" ? COUNTING.slice(-1) : COUNTING;
  const stems = rows.flatMap((row) => row.map((stem, index) => ({ stem, value: index + 1 })));
  const valuesOf = (word: string) =>
    stems.filter(({ stem }) => hasStem(word, stem)).map(({ value }) => value);
  return fold(text).split(" ").flatMap(valuesOf);
}

export function figuresIn(quote: string, language: string): number[] {
  const text = withPlainDigits(quote);
  const spelled = numbersInWords(text, language);
  const bases = [...numbersInDigits(text), ...spelled, ...hanNumbers(text)];
  // "Twenty-first" is two words.
  const compound = /twenty|thirty/i.test(text)
    ? spelled.flatMap((units) => [20 + units, 30 + units])
    : [];
  const scaled = SCALES.filter(([word]) => word.test(text)).flatMap(([, scale]) =>
    [1, ...bases].map((base) => base * scale),
  );
  return [...bases, ...compound, ...scaled];
}
