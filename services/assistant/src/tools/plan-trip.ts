import { MAX_QUERY_LENGTH, prose } from "@tripmate/contracts";
import { openLimits } from "@tripmate/http/limits";
import type { Host } from "@tripmate/platform";
import { runningTurn } from "@tripmate/threads";
import { openTripEngine, readTravelPolicy, submitTrip } from "@tripmate/workflow";
import { z } from "zod";
import { defineTool, failed, type AssistantTool } from "./tool.ts";

const NEEDS_A_PERSON = "Its draft will wait for a person's approval, which you cannot give.";

/** Gives the model the run's id and nothing else: with no link and no key, it cannot approve. */
export function planTripTool(host: Host): AssistantTool {
  const trips = host.shared(openTripEngine);
  const tenantLimits = host.shared(openLimits);
  return defineTool({
    name: "plan_trip",
    description: "Start planning a whole trip, for a person to approve later. Gives the run's id.",
    input: z.object({
      query: prose(MAX_QUERY_LENGTH).describe("The request, with all its details"),
    }),
    async run({ query }, { step: { run }, callId }) {
      const submitted = await submitTrip(trips, {
        tenant: run.tenant,
        limits: await tenantLimits.read(run.tenant),
        policy: await readTravelPolicy(host.store, run.tenant),
        submitter: run.meta.turns[runningTurn(run.meta) - 1]?.author,
        request: { query, metadata: { thread_id: run.id } },
        idempotencyKey: `${run.id}/${callId}`,
      });
      if (!("snapshot" in submitted)) return failed("Too many trips are being planned. Try later.");
      return { text: `Started ${submitted.snapshot.run.id}. ${NEEDS_A_PERSON}` };
    },
  });
}
