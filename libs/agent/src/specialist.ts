import type { AgentFindings, Brief, Findings, Plan } from "@tripmate/contracts";
import type { Redrawing } from "@tripmate/itinerary/redraw";
import type { SectionWriter } from "@tripmate/itinerary/trip";
import type { Tools } from "@tripmate/tools";

/** A model may leave out a `useful` agent, but not a `required` one. Rules run both. */
export interface Demand {
  level: "required" | "useful" | "none";
  reason: string;
}

export const required = (reason: string): Demand => ({ level: "required", reason });
export const useful = (reason: string): Demand => ({ level: "useful", reason });
export const notNeeded = (reason: string): Demand => ({ level: "none", reason });

export interface Occasion {
  brief: Brief;
  /** Whether the request or its feedback asks for this agent's section. */
  asked: boolean;
  /** False for a question, and when only a part of a trip is asked for. */
  wholeTrip: boolean;
}

/** An amendment runs no agent, and may call only these. */
export const AMEND_TOOLS = [
  "get_price_level",
  "get_exchange_rate",
  "get_holidays",
  "journey_offers",
  "stay_offers",
] as const;
export type AmendTools = Tools<(typeof AMEND_TOOLS)[number]>;

/** All that the supervisor, the itinerary agent and the final agent know of a specialist. */
export interface Specialist extends SectionWriter {
  /** For people. */
  title: string;
  /** For the model that selects agents. */
  description: string;
  /** In rules mode, the words that ask for its section. */
  keywords?: readonly string[];
  when: (occasion: Occasion) => Demand;
  /** What its findings depend on. A revision that changes this runs it again. */
  dependsOn: (brief: Brief, draft: Plan | null, findings: Findings) => unknown;
  /** What an amendment would need from it, which only a revision can get. */
  amendmentNeeds?: (amendment: Redrawing) => string | null;
  /** Its findings for the amended trip, or null if they stand as they are. */
  amend?: (amendment: Redrawing, tools: AmendTools) => Promise<AgentFindings | null>;
}
