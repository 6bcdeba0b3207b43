import type { Prose } from "@tripmate/contracts";
import { mentions } from "@tripmate/travel/names";
import { oneLine } from "@tripmate/travel/render/text";
import type { Trip } from "./trip.ts";

const CURRENCY_WORDS =
  "dollars?|d[oó]lares|euros?|pounds?|rupees?|rupias|yen|yuan|baht|pesos?|francs?|dirhams?|" +
  "reais|lakhs?|crores?|bucks|rs";
const CURRENCY_CODES = Intl.supportedValuesOf("currency").join("|");

/** Claims that only code may make, since only code can check them. */
const UNTRUSTED = [
  /\{\{/, // A template that a small model left unfilled.
  // A sum: by its sign, its currency's name or code, or the words around it.
  /\p{Sc}/u,
  new RegExp(String.raw`\b(${CURRENCY_WORDS})\b|\d ?(円|元|万|원|руб|रुपय)`, "iu"),
  new RegExp(String.raw`\d ?(${CURRENCY_CODES})\b|\b(${CURRENCY_CODES}) ?\d`),
  /\b(total|costs?|prices?|budget)\b[^.]{0,40}\d|\d[,.]\d{3}/i,
  /\b(within|under|over|fits?|meets?|exceeds?)\b[^.]{0,20}\bbudget\b/i,
  /:\/\/|\bwww\.|\]\(|[a-z\d]\.(com|org|net|io|gov|info|co|travel|example)\b/i, // A link.
  /\b[A-Z][A-Z\d] ?\d{2,4}\b|\p{Lu}\p{L}{1,20} (Airlines|Airways)\b/u, // A flight.
  /\b(e-?)?(visas?|visados?|visum|visto)\b|ビザ|签证|비자|виз[аыу]|वीज़?ा|تأشير/iu,
];
const LODGING = "Hotel|Hôtel|Hostel|Resort|Inn|Ryokan|Lodge";
const NAMED_LODGING = new RegExp(String.raw`\b(${LODGING}) \p{Lu}|\p{L} (${LODGING})\b`, "u");
const TRIP_LENGTH = /\b(\d{1,3})-day\b/;

const LONGEST = { title: 80, sentence: 300, summary: 1200 };
const MAX_TIPS = 5;

const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });

export function sentencesOf(text: string): string[] {
  const segments = SENTENCES.segment(oneLine(text));
  return Array.from(segments, ({ segment }) => segment);
}

export function makesUntrustedClaim(text: string): boolean {
  return UNTRUSTED.some((pattern) => pattern.test(text));
}

/** A model's text without the sentences that hold a sum, link, flight, visa or unknown hotel. */
export function trusted(text: string, { brief, findings }: Trip): string {
  const hotels = (findings.hotel_agent?.options ?? []).filter(({ kind }) => kind === "hotel");
  const isSound = (sentence: string): boolean =>
    sentence.length <= LONGEST.sentence &&
    !makesUntrustedClaim(sentence) &&
    Number(TRIP_LENGTH.exec(sentence)?.[1] ?? brief.days) === brief.days &&
    (!NAMED_LODGING.test(sentence) || hotels.some(({ name }) => mentions(sentence, name)));
  const sentences = sentencesOf(text.slice(0, LONGEST.summary)).filter(isSound);
  return [...new Set(sentences)].join("").trim();
}

function trustedTitle(text: string, trip: Trip): string {
  return text.length <= LONGEST.title ? trusted(text, trip) : "";
}

export function trustedProse({ title, summary, tips }: Prose, trip: Trip): Prose {
  const sound = tips.map((tip) => trusted(tip, trip)).filter(Boolean);
  return {
    title: trustedTitle(title, trip),
    summary: trusted(summary, trip),
    tips: [...new Set(sound)].slice(0, MAX_TIPS),
  };
}
