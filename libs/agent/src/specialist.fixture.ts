import {
  firstTripState,
  type Brief,
  type Place,
  type ToolName,
  type TripState,
} from "@tripmate/contracts";
import type { Env, Store } from "@tripmate/platform";
import type { Tools } from "@tripmate/tools";
import { useToolboxes } from "@tripmate/tools/tools.fixture";
import { sharedMcpUrlsFor } from "@tripmate/testing/shared-mcp";
import { briefWith, stopsOf } from "@tripmate/travel/plan.fixture";
import type { NodeWorker } from "./node-worker.ts";

const JAPAN = { country: "JP", country_name: "Japan", time_zone: "Asia/Tokyo", currency: "JPY" };
const INDIA = { country: "IN", country_name: "India", time_zone: "Asia/Kolkata", currency: "INR" };

function city(name: string, latitude: number, longitude: number, country: typeof JAPAN): Place {
  return { name, kind: "city", latitude, longitude, region: null, population: null, ...country };
}

const DELHI = city("Delhi", 28.65, 77.23, INDIA);
export const TOKYO = city("Tokyo", 35.69, 139.69, JAPAN);
export const KYOTO = city("Kyoto", 35.02, 135.75, JAPAN);
/** Too small for the built-in guide. */
export const WAKKANAI = city("Wakkanai", 45.41, 141.67, JAPAN);

const DAYS_PER_STOP = 3;

/** The state that a specialist starts from, for three days at each place. */
export function stateFor(places: Place[], changes: Partial<Brief> = {}): TripState {
  const stops = stopsOf(places.map((place) => ({ place, days: DAYS_PER_STOP })));
  const days = Math.max(1, places.length) * DAYS_PER_STOP;
  const today = new Date().toISOString().slice(0, 10);
  return {
    ...firstTripState({ query: "a request in private words", trip: null, agents: null, today }),
    planner: "rules",
    guardrail: { allowed: true, reason: "Travel" },
    brief: briefWith(DELHI, stops, { days, currency: "INR", ...changes }),
  };
}

/** Real tools over `store`, for an agent's allow-list and the settings of a test's stand-ins. */
export function useAgentTools<Allowed extends ToolName>(
  agent: NodeWorker<Allowed>,
  store: () => Store,
) {
  const openToolbox = useToolboxes(store);
  const { signal } = new AbortController();
  return (env: Env): Tools<Allowed> =>
    openToolbox({ ...sharedMcpUrlsFor(env), ...env }).bind(agent.tools, { signal });
}
