import { leadingCurrency, trailingCurrency, type CurrencyMark } from "./currencies.ts";
import { AMOUNT, parseNumber } from "./numbers.ts";
import { findAll, hasMixedCase, pattern, textAfter, textBefore, type Span } from "./text.ts";

export interface Amount extends Span {
  value: number;
  /** The number as it was typed. */
  written: string;
  currency: CurrencyMark | null;
  /** Whether it has a multiplier such as "k" or "lakh". */
  scaled: boolean;
  /** Whether it is the top of a range, whose whole text the span covers. */
  range: boolean;
}

const SMALL_COUNT = 50;
const ANY_AMOUNT = pattern`${AMOUNT}`;
const MULTIPLIER = pattern`\d ?\p{L}|hundred|thousand|grand|la[kc]|mil|crore`;
const RANGE_LINK = pattern`^ ?(?:-|to|or) ?$`;

function joinsRange(text: string, low: Amount, high: Amount): boolean {
  const link = text.slice(low.end, high.start);
  const between = link === " and " && /\bbetween $/i.test(textBefore(text, low));
  const sameOrder = high.scaled ? low.value < high.value : low.value * 10 >= high.value;
  const cutTo = /\bfrom $/i.test(textBefore(text, low)) && low.value > high.value;
  return (between || RANGE_LINK.test(link)) && (sameOrder || cutTo);
}

/** Every number in tidied text, with the currency written beside it. */
export function findAmounts(text: string): Amount[] {
  const mixedCase = hasMixedCase(text);
  const amounts: Amount[] = [];
  for (const match of findAll(text, ANY_AMOUNT)) {
    const previous = amounts.at(-1);
    const unread = text.slice(Math.max(previous?.end ?? 0, match.start - 30), match.start);
    const leading = leadingCurrency(unread, mixedCase);
    const after = textAfter(text, match);
    const mark = trailingCurrency(after, mixedCase);
    // The "Rs." of "family of four Rs. 85,000" belongs to the sum after it.
    const leadsOn =
      mark &&
      parseNumber(match.text) < SMALL_COUNT &&
      /^\.? ?\d[\d,.]{2}/.test(after.slice(mark.text.length));
    const trailing = leadsOn ? null : mark;
    // "$500 CAD" is Canadian: a plain mark settles a shared one.
    const trails = trailing && (!leading || leading.shared || leading.code === trailing.code);
    const amount: Amount = {
      start: match.start - (leading?.text.length ?? 0),
      end: match.end + (trails ? trailing.text.length : 0),
      value: parseNumber(match.text),
      written: match.text,
      currency: trails ? trailing : leading,
      scaled: MULTIPLIER.test(match.text),
      range: false,
    };
    if (previous && joinsRange(text, previous, amount)) {
      const currency = amount.currency ?? previous.currency;
      const range = previous.value < amount.value;
      amounts.splice(-1, 1, { ...amount, start: previous.start, currency, range });
    } else {
      amounts.push(amount);
    }
  }
  return amounts;
}
