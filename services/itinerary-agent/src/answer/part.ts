import type { Place, Source, WeatherReport } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import type { Trip } from "@tripmate/itinerary/trip";

export const ANSWER_TOOLS = [
  "get_sights",
  "get_climate",
  "get_price_level",
  "get_exchange_rate",
  "suggest_destinations",
] as const;

export type AnswerTools = Tools<(typeof ANSWER_TOOLS)[number]>;

/** One topic's share of an answer. */
export interface Part {
  text?: string;
  points?: string[];
  weather?: WeatherReport[];
  sources?: Source[];
  gaps?: string[];
}

export interface Asked {
  trip: Trip;
  place: Place;
  tools: AnswerTools;
}

export type Answerer = (asked: Asked) => Part | Promise<Part>;
