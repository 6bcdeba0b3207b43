import { pattern } from "./text.ts";

/** Signs and names that mean one currency. */
const PLAIN = {
  USD: "us$, u$s, us dollar, u.s. dollar, american dollar",
  EUR: "€, euro",
  GBP: "£, pound, quid, sterling, british pound",
  INR: "₹, indian rupee",
  JPY: "yen, japanese yen, 円",
  CNY: "yuan, rmb, renminbi, chinese yuan, cn¥, 元",
  AUD: "a$, au$, australian dollar, aussie dollar",
  CAD: "c$, ca$, canadian dollar",
  NZD: "nz$, new zealand dollar, nz dollar",
  SGD: "s$, sg$, singapore dollar",
  HKD: "hk$, hong kong dollar",
  TWD: "nt$, taiwan dollar",
  BRL: "r$, reais",
  MXN: "mx$, mexican peso",
  PHP: "₱, philippine peso",
  ARS: "argentine peso",
  COP: "colombian peso",
  CLP: "chilean peso",
  NPR: "nepali rupee, nepalese rupee",
  PKR: "pakistani rupee",
  LKR: "sri lankan rupee",
  EGP: "egyptian pound",
  MAD: "moroccan dirham",
  SAR: "saudi riyal",
  QAR: "qatari riyal",
  CHF: "swiss franc",
  SEK: "kronor, swedish krona",
  DKK: "danish krone, danish kroner",
  KRW: "₩, won, korean won",
  THB: "฿, baht, thai baht",
  VND: "₫, dong",
  IDR: "rp, rupiah",
  MYR: "rm, ringgit",
  TRY: "₺, tl, lira",
  RUB: "₽, rouble, ruble",
  ILS: "₪, shekel",
  NGN: "₦, naira",
  BDT: "৳, taka",
  PLN: "zł, zloty",
  CZK: "kč, koruna",
  HUF: "forint",
  ZAR: "r, rand",
};

/** Signs and names that several currencies share, under the likeliest. */
const SHARED = {
  USD: "$, dollar, buck",
  INR: "rs, rupee",
  JPY: "¥",
  AED: "dirham, dhs",
  SAR: "riyal",
  MXN: "peso",
  CHF: "franc",
  NOK: "kr, kroner",
};

/** Marks that are also everyday words, and so count only in capitals. */
const WORDLIKE_CODES = new Set(
  "all top try cup pen mad gel bob sos mop rub cop ron bam r".split(" "),
);

export interface CurrencyMark {
  text: string;
  code: string;
  /** Whether other currencies go by the same sign or name. */
  shared: boolean;
}

function entriesOf(table: Record<string, string>, shared: boolean) {
  return Object.entries(table).flatMap(([code, names]) =>
    names.split(", ").map((name) => [name, { code, shared }] as const),
  );
}

const CODES = Intl.supportedValuesOf("currency");
const MARKS = new Map([
  ...CODES.map((code) => [code.toLowerCase(), { code, shared: false }] as const),
  ...entriesOf(PLAIN, false),
  ...entriesOf(SHARED, true),
]);

const MARK = [...MARKS.keys()]
  .sort((a, b) => b.length - a.length)
  .map((name) => name.replace(/[$.]/g, "\\$&"))
  .join("|");
const LEADING = pattern`(?<!\p{L}(?=\p{L}))(?<mark>${MARK})\.? ?$`;
const TRAILING = pattern`^(?:/-)? ?(?:in )?(?<mark>${MARK})s?(?![\p{L}\d])`;

function markIn(text: string, expression: RegExp, mixedCase: boolean): CurrencyMark | null {
  const match = expression.exec(text);
  const written = match?.groups?.["mark"] ?? "";
  const mark = MARKS.get(written.toLowerCase());
  if (!match || !mark) return null;
  const standsOut = mixedCase && written === written.toUpperCase();
  if (WORDLIKE_CODES.has(written.toLowerCase()) && !standsOut) return null;
  return { ...mark, text: match[0] };
}

/** The currency that ends the text before an amount. */
export function leadingCurrency(before: string, mixedCase: boolean): CurrencyMark | null {
  return markIn(before, LEADING, mixedCase);
}

/** The currency that starts the text after an amount. */
export function trailingCurrency(after: string, mixedCase: boolean): CurrencyMark | null {
  return /^ won't/i.test(after) ? null : markIn(after, TRAILING, mixedCase);
}
