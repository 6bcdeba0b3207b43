import { startJsonService, type JsonService } from "./json-service.ts";

const PER_USD = { USD: 1, EUR: 0.8, GBP: 0.64, JPY: 160, INR: 100, AED: 3.67, IDR: 16_000 };

/** Frankfurter's /v2/rates, with invented rates. Point FRANKFURTER_URL at it. */
export function startFrankfurter(perUsd: Record<string, number> = PER_USD): Promise<JsonService> {
  return startJsonService(({ pathname, searchParams }) => {
    if (pathname !== "/v2/rates") return { status: 404, body: { status: 404, message: "no data" } };
    const base = searchParams.get("base") ?? "EUR";
    const quotes = searchParams.get("quotes")?.split(",") ?? Object.keys(perUsd);
    if ([base, ...quotes].some((code) => !(code in perUsd))) {
      return { status: 422, body: { status: 422, message: "invalid currency" } };
    }
    const date = new Date().toISOString().slice(0, 10);
    const rate = (quote: string): number => Number(perUsd[quote]) / Number(perUsd[base]);
    return { body: quotes.map((quote) => ({ date, base, quote, rate: rate(quote) })) };
  });
}
