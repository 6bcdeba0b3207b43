import type { Money } from "@tripmate/contracts";

const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));
const CURRENCY_TEMPLATE = /\{\{([a-z]{3})\|([^{}|]{1,40})(?:\|[^{}]{0,40})?\}\}/gi;

/** The parser drops most templates such as `{{EUR|80}}`, so they become "EUR 80" before it runs. */
export function expandCurrencies(wikitext: string): string {
  return wikitext.replace(CURRENCY_TEMPLATE, (template, name: string, amount: string) => {
    const code = name.toUpperCase();
    return CURRENCIES.has(code) ? `${code} ${amount}` : template;
  });
}

const SIGNS: Record<string, string> = {
  US$: "USD",
  "€": "EUR",
  "₹": "INR",
  "฿": "THB",
  "₩": "KRW",
};

/** Signs that several currencies share, by the country where they are read. */
const LOCAL_SIGNS: Record<string, Record<string, string>> = {
  $: { US: "USD", CA: "CAD", AU: "AUD", NZ: "NZD", SG: "SGD", HK: "HKD" },
  "¥": { JP: "JPY", CN: "CNY" },
  "£": { GB: "GBP" },
  Rp: { ID: "IDR" },
  Rs: { IN: "INR", NP: "NPR", LK: "LKR", PK: "PKR" },
};

const UNIT = String.raw`US\$|[€₹฿₩$¥£]|\bR[ps]|\b[A-Z]{3}(?![A-Za-z])`;
/** In groups, as in "1,400", "350.000" and India's "1,50,000", or plain digits. */
const WHOLE = String.raw`\d{1,3}(?:[,. ]\d{3}|,\d{2}(?=,\d{3})){1,3}|\d{1,9}`;
/** "1.5k" and "2 million" are not 1 and 2. */
const NOT_A_FRAGMENT = String.raw`(?![.,]?\d| ?(?:[kKmM]\b|mil|lakh))`;
const AMOUNT = String.raw`(?<whole>${WHOLE})(?:[.,](?<cents>\d{1,2}))?${NOT_A_FRAGMENT}`;
const RANGE_END = String.raw`(?: ?[-–] ?[\d,.]{1,12})?`;
const UNIT_FIRST = new RegExp(String.raw`(?<![A-Za-z])(?<unit>${UNIT})\.? ?${AMOUNT}`);
const UNIT_LAST = new RegExp(String.raw`(?<![\d.,])${AMOUNT}${RANGE_END} ?(?<unit>${UNIT})`);
const NOT_A_NIGHT_IN_A_ROOM = /\b(?:dorm|beds?\b|bunk|capsule|person|pp\b|hour|week\b|month|tent)/i;

/** The first price of a room in a listing's free text. Null unless its currency is certain. */
export function readRoomPrice(text: string, country: string | undefined): Money | null {
  const offers = text.split(/[,;] /).filter((offer) => !NOT_A_NIGHT_IN_A_ROOM.test(offer));
  for (const offer of offers) {
    const found = (UNIT_FIRST.exec(offer) ?? UNIT_LAST.exec(offer))?.groups ?? {};
    const { unit = "", whole = "", cents = "0" } = found;
    const currency = CURRENCIES.has(unit)
      ? unit
      : (SIGNS[unit] ?? LOCAL_SIGNS[unit]?.[country ?? ""]);
    const amount = Number(`${whole.replace(/\D/g, "")}.${cents}`);
    if (currency !== undefined && amount > 0) return { amount, currency };
  }
  return null;
}
