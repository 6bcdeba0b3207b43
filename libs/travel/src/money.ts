import { remembering } from "./remembering.ts";

/** Rupees are grouped in lakhs, as those who use them write. */
const formatsOf = remembering((currency) => {
  const locale = currency === "INR" ? "en-IN" : "en";
  const exact = new Intl.NumberFormat(locale, { style: "currency", currency });
  const whole = new Intl.NumberFormat(locale, {
    style: "currency",
    currency,
    maximumFractionDigits: 0,
  });
  return { exact, whole, minorDigits: exact.resolvedOptions().maximumFractionDigits ?? 2 };
});

/** To the currency's smallest unit: cents for EUR, whole yen for JPY. */
export function roundMoney(amount: number, currency: string): number {
  return Number(amount.toFixed(formatsOf(currency).minorDigits));
}

/** To three figures and at least a whole unit, since an estimate should not look exact. */
export function roundEstimate(amount: number): number {
  return Math.round(Number(amount.toPrecision(3)));
}

/** "$1,250", "€12.50", "₹1,50,000" */
export function formatMoney(amount: number, currency: string): string {
  const { exact, whole } = formatsOf(currency);
  return (Number.isInteger(amount) ? whole : exact).format(amount).replaceAll("\u00a0", " ");
}
