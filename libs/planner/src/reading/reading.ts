import type { Place, PlaceName, TripConstraints, Wishes } from "@tripmate/contracts";

/** A place that the request names. `place` is null when the atlas lacks it. */
export interface NamedPlace {
  name: string;
  place: Place | null;
}

export interface Destination extends NamedPlace {
  /** Set when the request gives this place its own length: "3 days in Rome". */
  days: number | null;
}

/** All that was understood of a request, before any blank is filled. */
export interface Reading extends Omit<TripConstraints, "origin" | "destinations"> {
  origin: NamedPlace | null;
  destinations: Destination[];
  month: number | null;
  /** Whether a `per_night` budget is for all of a day's spending rather than for the room. */
  dailyBudget: boolean;
  wishes: Wishes;
  language: string;
  assumptions: string[];
}

export const EMPTY_READING: Reading = {
  origin: null,
  destinations: [],
  start_date: null,
  end_date: null,
  days: null,
  travellers: null,
  budget: null,
  purpose: null,
  style: null,
  preferences: [],
  month: null,
  dailyBudget: false,
  wishes: { include: [], avoid: [], stays: [], notes: [] },
  language: "en",
  assumptions: [],
};

function nameOf({ name, place }: NamedPlace): PlaceName {
  return { name, country: place?.country ?? null };
}

export function constraintsOf(reading: Reading): TripConstraints {
  const { month, dailyBudget, wishes, language, assumptions, ...stated } = reading;
  return {
    ...stated,
    origin: reading.origin && nameOf(reading.origin),
    destinations: reading.destinations.map(nameOf),
  };
}
