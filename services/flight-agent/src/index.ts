import { defineSpecialist, notNeeded, required, useful } from "@tripmate/agent";
import { offersComeTooLate } from "@tripmate/itinerary/choosing/index";
import { tripOf } from "@tripmate/itinerary/trip";
import { startingEarlier } from "@tripmate/travel/early-start";
import { planLegs } from "@tripmate/travel/legs";
import { isBooked, ofKinds, wishesAbout } from "@tripmate/travel/requirements";
import { adviseJourney } from "./advise.ts";
import { planJourney } from "./journey.ts";
import { searchJourneys, searchKeysOf } from "./offers.ts";
import { FLIGHT_TOOLS, research } from "./research.ts";
import { flightSection } from "./section.ts";

const specialist = defineSpecialist({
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

  dependsOn: (brief, _, { flight_agent: found }) => [
    brief.origin,
    brief.stops,
    ofKinds(brief.requirements, "mode", "cabin"),
    wishesAbout(brief.requirements, "journey"),
    found?.searches && searchKeysOf(planLegs(brief, found.gateways), brief),
  ],

  async run({ brief, state, tools, model }) {
    const found = await research(brief, tools);
    const journey = model ? await adviseJourney(brief, found, model) : planJourney(brief, found);
    return {
      ...journey,
      ...(await searchJourneys({ brief, legs: journey.legs, draft: state.plan }, tools)),
    };
  },

  section: flightSection,

  amendmentNeeds({ before, after: { brief, findings } }) {
    const { origin } = brief;
    const hasMoved = origin && origin.name !== before.brief.origin?.name;
    return findings.flight_agent && hasMoved ? `flights from ${origin.name}` : null;
  },

  async amend({ after: { brief, legs, findings }, draft }, tools) {
    if (!findings.flight_agent?.searches) return null;
    const { searches: known, ...found } = findings.flight_agent;
    return { ...found, ...(await searchJourneys({ brief, legs, draft, known }, tools)) };
  },
});

/** When no journey on offer is in time for a meeting, the trip starts on the day before it. */
export const agent: typeof specialist = {
  ...specialist,
  async work(input) {
    const found = await specialist.work(input);
    const trip = tripOf({ ...input.state, ...found }, []);
    const isLate = trip.findings.flight_agent?.searches && offersComeTooLate(trip);
    const brief = isLate ? startingEarlier(trip.brief, 1, trip.today) : trip.brief;
    if (brief === trip.brief) return found;
    return { brief, ...(await specialist.work({ ...input, state: { ...input.state, brief } })) };
  },
};
