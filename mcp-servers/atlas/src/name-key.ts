const ACCENTS = /[\u0300-\u036f]/g;
const APOSTROPHES = /['`‘’ʻʼʾʿ]/g;
const DOT_AFTER_INITIAL = /(?<=(?<!\p{L})\p{L})\./gu;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN_LETTERS = new Map(
  Object.entries({
    ß: "ss",
    æ: "ae",
    œ: "oe",
    ø: "o",
    ł: "l",
    đ: "d",
    ð: "d",
    þ: "th",
    ı: "i",
    ħ: "h",
    ə: "a",
    "&": " and ",
  }),
);
const SPECIAL_LETTER = new RegExp(`[${[...PLAIN_LETTERS.keys()].join("")}]`, "g");

const SHORT_FORMS = new Map(
  Object.entries({ saint: "st", sainte: "st", ste: "st", sankt: "st", mount: "mt", fort: "ft" }),
);

/** The form in which names are compared: "St. John’s" and "saint johns" share one. */
export function nameKey(name: string): string {
  const plain = name
    .replace(APOSTROPHES, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS.get(letter) ?? letter)
    .replace(DOT_AFTER_INITIAL, "");
  return (plain.match(WORD) ?? []).map((word) => SHORT_FORMS.get(word) ?? word).join(" ");
}
