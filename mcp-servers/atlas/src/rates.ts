import { IsoDate, type ATLAS_TOOLS, type Source } from "@tripmate/contracts";
import { createSource, type Handlers } from "@tripmate/mcp-host";
import { readSettings, setting, type Env } from "@tripmate/platform/settings";
import { z } from "zod";
import { BuiltInRates, readJsonAsset } from "./assets.ts";

const Settings = z.object({ FRANKFURTER_URL: setting.httpUrl.optional() });

const FrankfurterRates = z.array(
  z.object({ date: IsoDate, quote: z.string(), rate: z.number().positive() }),
);

const LIVE: Source = { kind: "live", name: "Frankfurter", url: "https://frankfurter.dev" };
const BUILT_IN: Source = {
  kind: "built-in",
  name: "TripMate's approximate exchange rates (model-written)",
  url: null,
};

function crossRate(perUsd: Record<string, number>, from: string, to: string): number | undefined {
  const [fromRate, toRate] = [from, to].map((code) => (code === "USD" ? 1 : perUsd[code]));
  return fromRate && toRate ? Number((toRate / fromRate).toPrecision(6)) : undefined;
}

/** Rates from Frankfurter; failing that from the built-in table, with a gap that says so. */
export function createRates(env: Env): Handlers<typeof ATLAS_TOOLS>["get_exchange_rate"] {
  const builtIn = readJsonAsset("rates.json", BuiltInRates);
  const frankfurter = createSource({
    name: "Frankfurter",
    env,
    url: readSettings(Settings, env).FRANKFURTER_URL,
    defaultUrl: "https://api.frankfurter.dev",
  });

  return async ({ from, to }, signal) => {
    if (from === to) {
      const source: Source = { kind: "built-in", name: "Same currency", url: null };
      return { rate: 1, date: new Date().toISOString().slice(0, 10), source, gaps: [] };
    }

    // Both sides are asked against the dollar: a weak currency as the base leaves few digits.
    const reply = await frankfurter.get({
      path: "/v2/rates",
      query: { base: "USD", quotes: [from, to].filter((code) => code !== "USD").join(",") },
      schema: FrankfurterRates,
      signal,
    });
    const rows = reply.ok ? reply.data.filter(({ quote }) => quote === from || quote === to) : [];
    const live = crossRate(Object.fromEntries(rows.map((row) => [row.quote, row.rate])), from, to);
    const [oldest] = rows.map((row) => row.date).sort();
    if (live && oldest) return { rate: live, date: oldest, source: LIVE, gaps: [] };

    const rate = crossRate(builtIn.per_usd, from, to);
    if (!rate) throw new Error(`No exchange rate is known from ${from} to ${to}.`);
    const gap = `Exchange rates are approximate, as of ${builtIn.date}.`;
    return { rate, date: builtIn.date, source: BUILT_IN, gaps: [gap] };
  };
}
