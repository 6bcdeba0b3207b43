import { firstTripState, type Brief, type Place, type TripState } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { openReplica } from "@tripmate/models/model.fixture";
import type { Store } from "@tripmate/platform";
import { startModel, type ModelReply, type ModelRequest } from "@tripmate/testing/model";
import { onTestFinished } from "vitest";

const JAPAN = { country: "JP", country_name: "Japan", time_zone: "Asia/Tokyo", currency: "JPY" };
const INDIA = { country: "IN", country_name: "India", time_zone: "Asia/Kolkata", currency: "INR" };

function city(name: string, latitude: number, longitude: number, country: typeof JAPAN): Place {
  return { name, kind: "city", latitude, longitude, region: null, population: null, ...country };
}

export const DELHI = city("Delhi", 28.65, 77.23, INDIA);
export const TOKYO = city("Tokyo", 35.69, 139.69, JAPAN);
export const KYOTO = city("Kyoto", 35.02, 135.75, JAPAN);
/** Too small for the built-in guide. */
export const WAKKANAI = city("Wakkanai", 45.41, 141.67, JAPAN);

const DAYS_PER_STOP = 3;

/** The state that a specialist starts from, for three days at each place. */
export function stateFor(places: Place[], changes: Partial<Brief> = {}): TripState {
  const stops = places.map((place, index) => ({
    place,
    destination: place.name,
    first_day: 1 + index * DAYS_PER_STOP,
    days: DAYS_PER_STOP,
    nights: index === places.length - 1 ? DAYS_PER_STOP - 1 : DAYS_PER_STOP,
  }));
  const today = new Date().toISOString().slice(0, 10);
  return {
    ...firstTripState({ query: "a request in private words", trip: null, agents: null, today }),
    planner: "rules",
    guardrail: { allowed: true, reason: "Travel" },
    brief: {
      kind: "itinerary",
      language: "en",
      origin: DELHI,
      stops,
      start_date: null,
      month: null,
      days: Math.max(1, places.length) * DAYS_PER_STOP,
      travellers: 2,
      style: "mid-range",
      business: false,
      currency: "INR",
      budget_limit: null,
      wishes: { include: [], avoid: [], stays: [], notes: [] },
      assumptions: [],
      gaps: [],
      ...changes,
    },
  };
}

/** The real model client over the stand-in. An extra call or an unused reply fails the test. */
export async function scriptedModel(
  store: Store,
  ...replies: ModelReply[]
): Promise<{ model: Model; requests: ModelRequest[] }> {
  const standIn = await startModel();
  standIn.script(...replies);
  onTestFinished(() => standIn.close());
  const { model } = await openReplica(store, standIn.env);
  return { model, requests: standIn.requests };
}
