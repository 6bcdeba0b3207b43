import { defineSpecialist, notNeeded, required, useful } from "@tripmate/agent";
import { isBooked, ofKinds, wishesAbout } from "@tripmate/travel/requirements";
import { adviseJourney } from "./advise.ts";
import { planJourney } from "./journey.ts";
import { FLIGHT_TOOLS, research } from "./research.ts";
import { flightSection } from "./section.ts";

export const agent = defineSpecialist({
  name: "flight_agent",
  title: "Flights",
  description: "Plans the journeys. A whole trip needs it, unless they are booked.",
  tools: FLIGHT_TOOLS,
  usesModel: true,

  when({ brief, asked, wholeTrip }) {
    if (isBooked(brief.requirements, "flights")) return notNeeded("they are booked");
    if (asked) return required("the request asks about them");
    return wholeTrip
      ? useful("a whole trip needs them")
      : notNeeded("the request does not call for them");
  },

  dependsOn: ({ origin, stops, requirements }) => [
    origin,
    stops,
    ofKinds(requirements, "mode", "cabin"),
    wishesAbout(requirements, "journey"),
  ],

  async run({ brief, tools, model }) {
    const found = await research(brief, tools);
    return model ? adviseJourney(brief, found, model) : planJourney(brief, found);
  },

  section: flightSection,

  amendmentNeeds({ before, after: { brief, findings } }) {
    const { origin } = brief;
    const hasMoved = origin && origin.name !== before.brief.origin?.name;
    return findings.flight_agent && hasMoved ? `flights from ${origin.name}` : null;
  },
});
