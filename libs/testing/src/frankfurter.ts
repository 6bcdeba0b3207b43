import { startJsonService, type JsonService } from "./json-service.ts";

const PER_USD: Record<string, number> = {
  USD: 1,
  EUR: 0.8,
  GBP: 0.64,
  JPY: 160,
  INR: 100,
  AED: 3.67,
  IDR: 16_000,
};

/** Frankfurter's /v2/rates, with invented rates. Point FRANKFURTER_URL at it. */
export function startFrankfurter(): Promise<JsonService> {
  return startJsonService(({ pathname, searchParams }) => {
    if (pathname !== "/v2/rates") return { status: 404, body: { status: 404, message: "no data" } };
    const base = searchParams.get("base") ?? "EUR";
    const quotes = searchParams.get("quotes")?.split(",") ?? Object.keys(PER_USD);
    if ([base, ...quotes].some((code) => !(code in PER_USD))) {
      return { status: 422, body: { status: 422, message: "invalid currency" } };
    }
    const date = new Date().toISOString().slice(0, 10);
    const rate = (quote: string): number => Number(PER_USD[quote]) / Number(PER_USD[base]);
    return { body: quotes.map((quote) => ({ date, base, quote, rate: rate(quote) })) };
  });
}
