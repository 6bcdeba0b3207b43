import { z } from "zod";

/**
 * The built-in specialists, in the order in which they run. The itinerary agent is always last.
 * Each is declared in the service of its name, such as services/flight-agent.
 */
export const AGENT_ORDER = [
  "flight_agent",
  "hotel_agent",
  "weather_agent",
  "budget_agent",
  "itinerary_agent",
] as const;

/** Of a built-in specialist, or of one from outside. */
export const AgentName = z
  .string()
  .regex(
    /^[a-z][a-z0-9_]{1,39}$/,
    "must be 2 to 40 small letters, digits or underscores, as in lounge_agent",
  );

export const isBuiltIn = (name: string) => AGENT_ORDER.some((agent) => agent === name);

/** An agent's queue, which is also the name of a built-in one's service. */
export const queueNameOf = (agent: string) => agent.replaceAll("_", "-");

/** `title` is its name for people. */
export const AgentLabel = z.object({ name: AgentName, title: z.string() });
export type AgentLabel = z.infer<typeof AgentLabel>;

/** The fields of the brief that an agent's findings can depend on. */
export const BriefField = z.enum([
  "origin",
  "stops",
  "start_date",
  "month",
  "days",
  "travellers",
  "style",
  "business",
  "budget_limit",
  "requirements",
]);

/** An agent's declaration without its code: all that the rest of the fleet needs to know of it. */
export const AgentProfile = AgentLabel.extend({
  description: z.string(),
  after: z.string().nullable(),
  when: z.union([z.literal("always"), z.object({ keywords: z.array(z.string()) })]),
  depends_on: z.array(BriefField),
  tools: z.array(z.string()),
  version: z.int(),
});
export type AgentProfile = z.infer<typeof AgentProfile>;
