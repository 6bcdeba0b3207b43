import { firstTripState, TripState } from "@tripmate/contracts";
import { stateOrRemains } from "@tripmate/engine";
import type { TripSnapshot } from "./meta.ts";

const BLANK = firstTripState({ query: null, trip: null, agents: null, today: "1970-01-01" });

/** As much of a run's state as can be read, and whether that is all of it. */
export const readableStateOf = ({ state }: TripSnapshot) => stateOrRemains(state, TripState, BLANK);
