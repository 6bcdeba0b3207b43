import { TRIP_LIMITS } from "@tripmate/contracts";
import type { Reading } from "../reading/reading.ts";

const OPENING = "A plan covers at most";

export function statesALimit(gap: string): boolean {
  return gap.startsWith(OPENING);
}

/** One sentence for each limit that the trip is past. */
export function limitsPassed({ days, travellers, destinations }: Reading): string[] {
  const asked = { days: days ?? 0, travellers: travellers ?? 0, destinations: destinations.length };
  return (["days", "travellers", "destinations"] as const)
    .filter((unit) => asked[unit] > TRIP_LIMITS[unit])
    .map((unit) => {
      const limit = `${OPENING} ${TRIP_LIMITS[unit]} ${unit}`;
      return `${limit}, and this trip has ${asked[unit]}. Ask for it in smaller parts.`;
    });
}
