import { TRIP_LIMITS, type Brief } from "@tripmate/contracts";
import { tidy } from "@tripmate/travel/parse/text";
import { sum } from "@tripmate/travel/sum";
import type { PriceTools } from "../compose/prices.ts";
import { speaksForMany } from "../reading/party.ts";
import type { Reading } from "../reading/reading.ts";
import { isBusiness } from "../reading/tastes.ts";
import { assembleBrief } from "./assemble.ts";
import { USUAL_STAY_DAYS, type VisitTools } from "./candidates.ts";
import { limitsPassed } from "./limits.ts";
import { planVisits, type Visit } from "./visits.ts";

export const BRIEF_TOOLS = [
  "find_places",
  "list_cities",
  "suggest_destinations",
  "get_price_level",
  "get_exchange_rate",
] as const;

export type BriefTools = VisitTools & PriceTools;

const DEFAULT_DAYS = { business: 2, onePlace: 4, country: 7 };

function defaultDays({ destinations, purpose }: Reading): number {
  const stays = destinations.flatMap(({ place, days }) =>
    place ? [days ?? (place.kind === "country" ? DEFAULT_DAYS.country : USUAL_STAY_DAYS)] : [],
  );
  if (isBusiness(purpose)) return DEFAULT_DAYS.business * Math.max(1, stays.length);
  return Math.max(DEFAULT_DAYS.onePlace, sum(stays));
}

/** Makes a reading concrete. A trip that has no place or is past a limit gets an answer instead. */
export async function buildBrief(
  reading: Reading,
  request: { query: string | null; wantsItinerary: boolean },
  tools: BriefTools,
): Promise<Brief> {
  const passed = limitsPassed(reading);
  const days = Math.min(reading.days ?? defaultDays(reading), TRIP_LIMITS.days);
  const party = reading.travellers ?? (speaksForMany(tidy(request.query ?? "")) ? 2 : 1);
  const size = { days, travellers: Math.min(party, TRIP_LIMITS.travellers) };
  const asked: Visit[] = reading.destinations.flatMap(({ name, place }) =>
    place ? [{ place, destination: name, weight: 1, days: null }] : [],
  );

  if (!request.wantsItinerary || asked.length === 0 || passed.length > 0) {
    const brief = await assembleBrief(reading, { kind: "answer", ...size, visits: asked }, tools);
    return { ...brief, gaps: [...passed, ...brief.gaps] };
  }
  const { visits, assumptions } = await planVisits(reading, days, tools);
  const planned = { ...reading, assumptions: [...reading.assumptions, ...assumptions] };
  return assembleBrief(planned, { kind: "itinerary", ...size, visits }, tools);
}
