import type { Activity, Plan } from "@tripmate/contracts";

const SAMPLE = { kind: "estimate", name: "A sample, with estimated times", url: null } as const;

function sight(start: string, end: string, name: string, note: string): Activity {
  return { kind: "sight", start, end, name, note, url: null, source: SAMPLE };
}

/** Enough of a plan to show what branding does to one. */
export const SAMPLE_PLAN: Plan = {
  kind: "itinerary",
  title: "A day in Lisbon",
  language: "en",
  summary: "The river at Belém in the morning, and the old town after lunch.",
  days: [
    {
      day: 1,
      date: null,
      place: "Lisbon",
      activities: [
        sight("09:30", "11:30", "Jerónimos Monastery", "Carved cloisters; arrive early"),
        sight("14:00", "16:00", "Alfama", "Steep lanes and fado houses"),
      ],
    },
  ],
  route: [],
  flights: [],
  stays: [],
  weather: [],
  budget: null,
  recommendations: [],
  checks: [],
  gaps: [],
  assumptions: [],
  changes: [],
  amended: false,
};
