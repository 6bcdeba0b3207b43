import type { TripMateClient } from "@tripmate/client";
import type { ApiEvent, Run, RunRequest } from "@tripmate/contracts";

export const TRIP = "Plan a 3-day trip to Lisbon from London for two under 5000 EUR";
export const OVER_BUDGET = "Plan a 3-day trip to Lisbon from London for two under 100 EUR";

/** Submits a trip and gives the run once its draft has parked. */
export async function park(client: TripMateClient, request: RunRequest = {}): Promise<Run> {
  const { id } = await client.submit({ query: TRIP, ...request });
  const run = await client.wait(id);
  if (run.status !== "awaiting_approval") {
    throw new Error(`The run is ${run.status}, not parked: ${JSON.stringify(run.error)}`);
  }
  return run;
}

/** Calls a signed link, with no key. */
export async function postTo(link: string, decision: object) {
  const response = await fetch(link, { method: "POST", body: JSON.stringify(decision) });
  return { status: response.status, body: await response.json() };
}

/** A run's events up to the first of a type, or to its end. */
export async function eventsOf(client: TripMateClient, id: string, last?: string) {
  const events: ApiEvent[] = [];
  for await (const event of client.stream(id)) {
    events.push(event);
    if (event.type === last) break;
  }
  return events;
}

export const stepsNamed = (run: Run, name: string) =>
  run.steps.filter((step) => step.name === name);

export const tokenOf = (link: string) => new URL(link).searchParams.get("token");
