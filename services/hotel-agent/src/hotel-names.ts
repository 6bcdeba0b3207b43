import type { Place } from "@tripmate/contracts";

const anyWord = (words: string) => new RegExp(` (?:${words.split(" ").join("|")}) `);

const LODGING_WORDS =
  "hotel hostel hostal inn ryokan resort guesthouse lodge riad motel pousada pension suites";
const LIST_WORDS =
  "hotels hostels inns ryokans resorts guesthouses lodges riads motels accommodations? " +
  "best top cheap cheapest where which what why how guide deals? reviews? booking book find " +
  "compare search prices? near vs things places areas neighbou?rhoods stay staying my our your " +
  "tips stars? rankings? rated list";
/** Words that describe a hotel without naming one. */
const DESCRIBING_WORDS =
  "the a an and of luxury budget boutique mid range family city centre center";
const PLAIN_WORDS = new Set(`${LODGING_WORDS} ${DESCRIBING_WORDS}`.split(" "));

const LODGING = anyWord(LODGING_WORDS);
const LIST = anyWord(LIST_WORDS);
const DESCRIPTION = new RegExp(`${LODGING.source}(?:in|for|with) `);
/** A brand whose first word would otherwise mark a ranking. */
const BRAND = " best western ";
const TITLE_SEPARATOR = / [-–—|•·] |[|:,(]/;
/** Marks a sentence. A name has only short ones, such as "de" or "the". */
const LOWER_CASE_WORD = /(?:^| )\p{Ll}{4}/u;
const LONGEST_NAME_WORDS = 8;

/** Lower case without accents or punctuation, padded so that `includes` matches whole words. */
export function comparable(text: string): string {
  const words = text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return ` ${words?.join(" ") ?? ""} `;
}

/** False for a ranking ("10 Best Hotels in Rome") and for a description ("Luxury hotel Rome"). */
export function couldNameOneHotel(name: string, place: Place): boolean {
  const text = comparable(name).replace(BRAND, " western ");
  if (LIST.test(text) || DESCRIPTION.test(text) || /[?!]/.test(name)) return false;
  const words = text.trim().split(" ");
  const geography = comparable(`${place.name} ${place.country_name}`);
  const isOwnWord = (word: string) =>
    /\p{L}/u.test(word) && !PLAIN_WORDS.has(word) && !geography.includes(` ${word} `);
  return words.length >= 2 && words.length <= LONGEST_NAME_WORDS && words.some(isOwnWord);
}

/** The hotel that a page is about, when the first part of its title plainly names one. */
export function hotelInTitle(title: string, place: Place): string | undefined {
  const name = title.split(TITLE_SEPARATOR)[0]?.trim() ?? "";
  if (!LODGING.test(comparable(name)) || LOWER_CASE_WORD.test(name)) return undefined;
  return couldNameOneHotel(name, place) ? name : undefined;
}
