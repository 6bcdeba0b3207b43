// A preview is the final agent's work on a decision that nobody has made, and is never committed.
import { Preview, TripState } from "@tripmate/contracts";
import type { CallKind } from "@tripmate/engine";
import { z } from "zod";

/** What a decision puts into the state of its run. */
export const DecidedState = TripState.pick({
  decision: true,
  notice: true,
  stages_passed: true,
  may_revise: true,
});
export type DecidedState = z.infer<typeof DecidedState>;

const PreviewCall = z.object({ run: z.string(), revision: z.int(), decided: DecidedState });

export const PREVIEWS: CallKind<z.infer<typeof PreviewCall>, Preview> = {
  queue: "previews",
  input: PreviewCall,
  output: Preview,
  // Other nights ask suppliers for journeys and then for stays, with ten seconds for each.
  timeoutMs: 25_000,
  concurrency: 4,
};
