import type { Brief, TripState } from "@tripmate/contracts";

/** The supervisor sets the brief before it selects any agent. */
export function briefOf({ brief }: TripState): Brief {
  if (!brief) throw new Error("An agent ran before the supervisor wrote the brief");
  return brief;
}
