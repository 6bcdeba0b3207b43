// trivago gives prices as it would show them: "118€", "€1,234", "1.234,50 kr", "CHF 1'234.50".

/** The zeros of Arabic, Persian, Devanagari, Bengali, Thai and full-width digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10];
const FIGURE = /\d+(?:[.,٫٬'’\s]\d+)*/g;

function westernDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  const zero = ZEROS.find((each) => code >= each && code < each + 10);
  return zero === undefined ? digit : String(code - zero);
}

const hasThreeDecimals = (currency: string): boolean =>
  new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions()
    .maximumFractionDigits === 3;

/** Undefined unless the text holds exactly one figure. */
export function amountIn(formatted: string, currency: string): number | undefined {
  const [figure, another] = formatted.replaceAll(/\p{Nd}/gu, westernDigit).match(FIGURE) ?? [];
  if (figure === undefined || another !== undefined) return undefined;

  const [, whole = figure, mark = "", last = ""] = /^(.*)([.,٫])(\d+)$/s.exec(figure) ?? [];
  // Three digits after a mark are thousands, except for the fils of a dinar.
  const isFraction =
    last.length < 3 || mark === "٫" || (mark === "." && hasThreeDecimals(currency));
  const digits = whole.replaceAll(/\D/g, "");
  return Number(isFraction ? `${digits}.${last}` : digits + last);
}
