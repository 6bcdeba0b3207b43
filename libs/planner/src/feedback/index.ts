import type { AgentName, Brief, TripConstraints, TripState } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { Tools } from "@tripmate/tools";

export const FEEDBACK_TOOLS = [
  "find_places",
  "list_cities",
  "suggest_destinations",
  "get_price_level",
  "get_exchange_rate",
] as const;

export interface FeedbackInput {
  state: TripState;
  tools: Tools<(typeof FEEDBACK_TOOLS)[number]>;
  model?: Model | undefined;
}

export type FeedbackResult =
  | { outcome: "refused" | "unclear"; notice: string }
  | {
      outcome: "applied";
      trip_constraints: TripConstraints;
      brief: Brief;
      /** One sentence for each change, then one for each part that could not be applied. */
      changes: string[];
      /** The agents whose findings are now out of date, in AGENT_ORDER. */
      affected: AgentName[];
    };

/** Guards the last decision's feedback and applies it to the constraints and the brief. */
export function readFeedback({ state }: FeedbackInput): Promise<FeedbackResult> {
  const notice = `This could not be applied: "${state.decision?.feedback ?? ""}".`;
  return Promise.resolve({ outcome: "unclear", notice });
}
