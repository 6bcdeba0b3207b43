import type { TripMateClient } from "@tripmate/client";
import type { Run, RunRequest } from "@tripmate/contracts";

export const PORTLAND = "5 days in Portland from Denver";
export const SOMEWHERE_WARM = "Somewhere warm for a week in February from Stockholm";

/** Submits a trip that leaves something open, and gives the run once it has asked about that. */
export async function ask(client: TripMateClient, request: RunRequest = {}): Promise<Run> {
  const { id } = await client.submit({ query: PORTLAND, clarify: true, ...request });
  const run = await client.wait(id);
  if (run.status !== "awaiting_input") {
    throw new Error(`The run is ${run.status}, not asking: ${JSON.stringify(run.error)}`);
  }
  return run;
}

/** Which Portland a draft goes to. */
export function coastOf({ plan }: Run): "east" | "west" | undefined {
  const stop = plan?.route.find(({ role }) => role === "stop");
  return stop && (stop.longitude > -100 ? "east" : "west");
}
