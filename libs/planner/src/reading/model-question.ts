import { AGENT_ORDER, BudgetScope, PlanKind } from "@tripmate/contracts";
import { UnreadableReply, type Model } from "@tripmate/models";
import { z } from "zod";

/** Loose on purpose: one odd value from a small model should cost that value, not the reply. */
const ModelConstraints = z.object({
  origin: z.string().nullable(),
  destinations: z.array(z.string()),
  start_date: z.string().nullable(),
  end_date: z.string().nullable(),
  days: z.number().nullable(),
  travellers: z.number().nullable(),
  budget: z
    .object({ amount: z.number(), currency: z.string().nullable(), scope: BudgetScope })
    .nullable(),
  purpose: z.string().nullable(),
  style: z.string().nullable(),
  preferences: z.array(z.string()),
});
export type ModelConstraints = z.infer<typeof ModelConstraints>;

const Selection = z.object({
  language: z.string(),
  kind: PlanKind,
  trip_constraints: ModelConstraints,
  // Servers that enforce the schema keep to these names. From others, unknown ones are dropped.
  selected_agents: z
    .array(z.string().meta({ enum: [...AGENT_ORDER] }))
    .meta({ maxItems: AGENT_ORDER.length }),
  reasoning: z.string(),
});
export type ModelSelection = z.infer<typeof Selection>;

const INSTRUCTIONS = `Read a travel request and choose the agents to work on it.
language: the request's language, as a two-letter code.
kind: "itinerary" if a trip is to be planned, "answer" for any other travel question.
trip_constraints: only what the request says. Use null or [] for the rest, and never guess.
- origin and destinations: names of cities, regions or countries, in English.
- start_date and end_date: YYYY-MM-DD, not before today.
- days: the trip's length; nights plus one. travellers: everyone, the writer included.
- budget: amount in full (a lakh is 100000), ISO currency code, and scope.
- style: budget, mid-range or luxury. purpose: such as business. preferences: interests.
selected_agents: from ${AGENT_ORDER.join(", ")}.
- A whole trip needs flight_agent and hotel_agent, unless the request rules them out.
- weather_agent only if weather or packing is asked about, or dates are given.
- budget_agent only if money comes up.
- itinerary_agent always.
reasoning: one sentence on why these agents.`;

/** The one model call for reading and selection. Null when the reply cannot be read. */
export async function askForSelection(
  model: Model,
  request: string,
  today: string,
): Promise<ModelSelection | null> {
  try {
    return await model.ask({
      name: "selection",
      instructions: INSTRUCTIONS,
      data: { today, request },
      schema: Selection,
      maxOutputTokens: 600,
    });
  } catch (error) {
    if (error instanceof UnreadableReply) return null;
    throw error;
  }
}
