import type { TripMateClient } from "@tripmate/client";
import type { Run, RunStatus } from "@tripmate/contracts";
import { startFleet, type Fleet, type FleetOptions } from "../../harness/index.ts";

/** Dates and a budget bring in every agent. The year keeps it in the future. */
export const WHOLE_TRIP = `Plan a 7-day Japan trip from Delhi for two, from 3 April ${new Date().getFullYear() + 2}, under 4 lakhs`;

/** A process per service, with our MCP servers shared over HTTP. */
export async function withFleet<Result>(
  options: FleetOptions,
  use: (fleet: Fleet) => Promise<Result>,
) {
  const fleet = await startFleet({ layout: "process-per-service", ...options });
  try {
    return await use(fleet);
  } finally {
    await fleet.close();
  }
}

async function reach(client: TripMateClient, id: string, status: RunStatus): Promise<Run> {
  const run = await client.wait(id);
  if (run.status !== status) throw new Error(`${id} is ${run.status}: ${run.error?.message ?? ""}`);
  return run;
}

export async function draft(client: TripMateClient, query = WHOLE_TRIP): Promise<Run> {
  return reach(client, (await client.submit({ query })).id, "awaiting_approval");
}

export async function approve(client: TripMateClient, { id, approval }: Run): Promise<Run> {
  await client.decide(approval?.id ?? "", { action: "approve" });
  return reach(client, id, "completed");
}
