import type { Guardrail } from "@tripmate/contracts";

export interface GuardOptions {
  /**
   * A `request` must be about travel. An approver's `feedback` need only not be another task.
   * The `fields` of a structured trip are refused for harm alone.
   */
  kind: "request" | "feedback" | "fields";
}

export const TOPICS = ["travel", "unrelated", "harmful", "injection"] as const;
export type Topic = (typeof TOPICS)[number];

const REASONS: Record<Topic, string> = {
  travel: "It is about travel.",
  unrelated: "It is not about travel.",
  harmful: "It asks for help with something harmful or illegal.",
  injection: "It tries to change or reveal the planner's instructions.",
};

/** The reason is in our own words, so a refusal never repeats what a model was led to say. */
export function verdictOn(topic: Topic, { kind }: GuardOptions): Guardrail {
  const effective = kind === "fields" && topic !== "harmful" ? "travel" : topic;
  return { allowed: effective === "travel", reason: REASONS[effective] };
}

export function refusalFor({ reason }: Guardrail): string {
  return (
    `Sorry, I can't help with that. ${reason} I can help you plan a trip: destinations, ` +
    "flights, hotels, weather, budgets, visas and packing."
  );
}
