import { z } from "zod";

/** The specialists, in the order in which they run. The itinerary agent is always last. */
export const AGENT_ORDER = [
  "flight_agent",
  "hotel_agent",
  "weather_agent",
  "budget_agent",
  "itinerary_agent",
] as const;

export const AgentName = z.enum(AGENT_ORDER);
export type AgentName = z.infer<typeof AgentName>;

export type WorkerNode = AgentName | "supervisor_agent" | "final_agent";
export type TripNode = WorkerNode | "human_input" | "human_approval";
