// What a plan says when a tool gave nothing: what its reader lacks, and never why.
import type { OfferToolName, ToolName } from "@tripmate/contracts";

export const SOME_DETAILS = "Some details could not be looked up.";

const PLACES = "Places could not be looked up.";
const SIGHTS = "Sights could not be looked up.";
const AIRLINES = "Airlines and airport names were not checked.";

const GAPS: Partial<Record<ToolName, string>> = {
  find_places: PLACES,
  list_cities: PLACES,
  find_airports: "Airports could not be looked up.",
  get_distance: "Distances could not be looked up.",
  get_holidays: "Public holidays could not be looked up.",
  get_exchange_rate: "Exchange rates could not be looked up.",
  get_sights: SIGHTS,
  find_sights: SIGHTS,
  get_stays: "Places to stay could not be looked up.",
  get_climate: "The usual weather could not be looked up.",
  get_price_level: "Typical prices could not be looked up.",
  get_route: "The touring route could not be looked up.",
  suggest_destinations: "Destinations to suggest could not be looked up.",
  get_current_weather: "The current weather could not be looked up.",
  get_forecast: "The weather forecast could not be looked up.",
  tavily_search: "The web was not searched for hotels.",
  list_airports: AIRLINES,
  list_airlines: AIRLINES,
} satisfies Record<Exclude<ToolName, OfferToolName>, string>;

export const gapOf = (tool: ToolName): string => GAPS[tool] ?? SOME_DETAILS;

export const unsearched = (supplier: string, subject: string) =>
  `${supplier} could not be searched for ${subject}.`;

/** "corp rates", for the operator's entry `corp_rates-mcp`. */
export function supplierName(server: string): string {
  const words = server.split(/[\s_-]+/).filter((word) => word && !/^(mcp|server)$/i.test(word));
  return words.join(" ") || "A supplier";
}
