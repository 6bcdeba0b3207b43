import { defineSpecialist, notNeeded, required } from "@tripmate/agent";
import type { Requirement } from "@tripmate/contracts";
import { tripOf } from "@tripmate/itinerary/trip";
import { ofKinds } from "@tripmate/travel/requirements";
import { PRICE_TOOLS, priceTrip } from "@tripmate/understanding/brief/prices";
import { budgetSection } from "./section.ts";

const COSTED_KINDS = ["budget", "budget_excludes", "rooms", "hotel_class"] as const;

const isAboutMoney = (one: Requirement) =>
  one.kind === "cabin" ? one.cabin !== "economy" : COSTED_KINDS.some((kind) => kind === one.kind);

export const agent = defineSpecialist({
  name: "budget_agent",
  title: "Budget",
  description: "Costs the trip. A whole trip needs it.",
  tools: PRICE_TOOLS,
  // Code does the arithmetic.
  usesModel: false,

  when({ brief, asked, wholeTrip }) {
    if (asked || brief.requirements.some(isAboutMoney)) return required("money comes up");
    return wholeTrip ? required("an approver needs a figure") : notNeeded("money does not come up");
  },

  dependsOn: ({ origin, stops, travellers, style, currency, requirements }) => [
    { origin, stops, travellers, style, currency },
    ofKinds(requirements, ...COSTED_KINDS, "booked", "cabin", "mode"),
  ],

  run: ({ state, tools }) => priceTrip(tripOf(state, []), tools),

  section: budgetSection,

  amendmentNeeds({ before: { brief: was }, after: { brief: now, findings } }) {
    const hasNewLimit =
      now.budget_limit !== was.budget_limit || now.nightly_limit !== was.nightly_limit;
    return !findings.budget_agent && hasNewLimit ? "a costing of the trip" : null;
  },

  async amend({ before, after }, tools) {
    return after.brief.currency === before.brief.currency ? null : priceTrip(after, tools);
  },
});
