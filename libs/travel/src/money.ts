function minorDigits(currency: string): number {
  const format = new Intl.NumberFormat("en", { style: "currency", currency });
  return format.resolvedOptions().maximumFractionDigits ?? 2;
}

/** To the currency's smallest unit: cents for EUR, whole yen for JPY. */
export function roundMoney(amount: number, currency: string): number {
  return Number(amount.toFixed(minorDigits(currency)));
}

/** To three figures and at least a whole unit, since an estimate should not look exact. */
export function roundEstimate(amount: number): number {
  return Math.round(Number(amount.toPrecision(3)));
}

/** "$1,250", "€12.50", "₹1,50,000": rupees are grouped in lakhs, as those who use them write. */
export function formatMoney(amount: number, currency: string): string {
  const digits = Number.isInteger(amount) ? 0 : minorDigits(currency);
  const text = amount.toLocaleString(currency === "INR" ? "en-IN" : "en", {
    style: "currency",
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return text.replaceAll("\u00a0", " ");
}
