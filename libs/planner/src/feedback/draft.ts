import type { AgentName, Brief, Place, TripConstraints, TripState } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { fold, type Span } from "@tripmate/travel/parse/text";
import { USUAL_STAY_DAYS } from "../brief/candidates.ts";
import { hasDailyBudget } from "../brief/money.ts";
import type { Visit } from "../brief/visits.ts";
import { assume, withdraw, type Topic } from "../reading/assumptions.ts";
import { lookUpPlaces, toPlace } from "../reading/atlas.ts";
import type { Reading } from "../reading/reading.ts";

/** The trip as one piece of feedback edits it. */
export interface Draft {
  /** The state before the feedback. */
  readonly state: TripState;
  readonly brief: Brief;
  reading: Reading;
  visits: Visit[];
  days: number;
  travellers: number;
  /** The parts of the feedback that a rule has dealt with. */
  understood: Span[];
  /** What was understood but cannot be done, as sentences. */
  problems: string[];
  /** Agents that the feedback calls for, whether or not they ran before. */
  needed: AgentName[];
}

/** These are worked out afresh whenever a brief is assembled. */
const DERIVED_TOPICS: Topic[] = ["Limit", "Currency", "Style"];

async function placesWithoutStops(
  { destinations }: TripConstraints,
  { stops }: Brief,
  tools: Tools<"find_places">,
) {
  const missing = destinations.filter(
    ({ name, country }) => country && !stops.some(({ place }) => place.name === name),
  );
  const names = missing.map(({ name }) => name);
  const atlas = await lookUpPlaces(tools, names);
  return missing.flatMap(({ name, country }) => {
    const match = atlas.get(name)?.find((place) => place.country === country);
    return match ? [toPlace(match)] : [];
  });
}

/** Rebuilds the reading behind a brief, so that feedback can be applied any number of times. */
export async function openDraft(
  state: TripState,
  constraints: TripConstraints,
  brief: Brief,
  tools: Tools<"find_places">,
): Promise<Draft> {
  const others = await placesWithoutStops(constraints, brief, tools);
  const places: Place[] = [...brief.stops.map(({ place }) => place), ...others];
  const reading: Reading = {
    ...structuredClone(constraints),
    origin: constraints.origin && { name: constraints.origin.name, place: brief.origin },
    destinations: constraints.destinations.map(({ name }) => ({
      name,
      place: places.find((place) => place.name === name) ?? null,
      days: null,
    })),
    month: brief.month,
    dailyBudget: hasDailyBudget(constraints, brief),
    wishes: structuredClone(brief.wishes),
    language: brief.language,
    assumptions: withdraw(brief.assumptions, DERIVED_TOPICS),
  };
  // Places that a short trip had no day for come back when it grows.
  const waiting = others.filter(
    ({ name }) => !brief.stops.some((stop) => stop.destination === name),
  );
  const visits = [
    ...brief.stops.map(({ place, destination, days }) => ({
      place,
      destination,
      weight: days,
      days: null,
    })),
    ...waiting.map((place) => ({
      place,
      destination: place.name,
      weight: USUAL_STAY_DAYS,
      days: null,
    })),
  ];
  const { days, travellers } = brief;
  return {
    state,
    brief,
    reading,
    visits,
    days,
    travellers,
    understood: [],
    problems: [],
    needed: [],
  };
}

/** Replaces what was assumed on a topic that the feedback has settled. */
export function settle(draft: Draft, topic: Topic, ...notes: (string | null | undefined)[]): void {
  const kept = withdraw(draft.reading.assumptions, [topic]);
  draft.reading.assumptions = [...kept, ...assume(topic, ...notes)];
}

export function without(names: readonly string[], name: string): string[] {
  return names.filter((other) => fold(other) !== fold(name));
}
