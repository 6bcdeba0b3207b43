import { defineSpecialist, notNeeded, required, useful } from "@tripmate/agent";
import { tripOf } from "@tripmate/itinerary/trip";
import { pickedStay } from "@tripmate/travel/edits/in-force";
import { hasPhrase } from "@tripmate/travel/parse/text";
import { isBooked, ofKinds, wishesAbout } from "@tripmate/travel/requirements";
import { searchKeysOf, searchStays } from "./offers.ts";
import { pickStays } from "./pick.ts";
import { HOTEL_TOOLS, research } from "./research.ts";
import { staySection } from "./section.ts";
import { shortlist } from "./shortlist.ts";

export const agent = defineSpecialist({
  name: "hotel_agent",
  title: "Hotels",
  description: "Finds places to stay. A whole trip needs it, unless they are booked.",
  tools: HOTEL_TOOLS,
  usesModel: true,

  when({ brief, asked, wholeTrip }) {
    const namesOne = brief.wishes.stays.length > 0;
    if (isBooked(brief.requirements, "stays") && !namesOne) return notNeeded("they are booked");
    if (asked || namesOne) return required("the request asks about them");
    return wholeTrip
      ? useful("a whole trip needs them")
      : notNeeded("the request does not call for them");
  },

  dependsOn(brief, draft, { hotel_agent: found }) {
    const { stops, travellers, style, business, nightly_limit, wishes, requirements } = brief;
    const unwanted = draft?.stays.filter(({ name }) =>
      wishes.avoid.some((avoided) => hasPhrase(name, avoided)),
    );
    return [
      { stops, travellers, style, business, nightly_limit },
      wishes.stays,
      unwanted,
      ofKinds(requirements, "hotel_class", "need"),
      wishesAbout(requirements, "stay"),
      found?.searches && [searchKeysOf(brief), ofKinds(requirements, "room_type", "must_allow")],
    ];
  },

  async run({ brief, state, tools, model }) {
    const [found, offered] = await Promise.all([
      research(brief, tools),
      searchStays(tripOf(state, []), state.plan, tools),
    ]);
    const picked = model && (await pickStays(brief, found.stops, model));
    const takenByHand = (state.findings.hotel_agent?.options ?? []).filter(
      ({ place, name }) => pickedStay(place, brief)?.name === name,
    );
    return { ...shortlist(found, brief.wishes, [...takenByHand, ...(picked ?? [])]), ...offered };
  },

  section: staySection,

  amendmentNeeds({ before, after: { brief, findings } }) {
    const namesAnother = brief.wishes.stays.length > before.brief.wishes.stays.length;
    return !findings.hotel_agent && namesAnother ? "stays" : null;
  },

  async amend({ after, draft }, tools) {
    if (!after.findings.hotel_agent?.searches) return null;
    const { searches: known, ...found } = after.findings.hotel_agent;
    return { ...found, ...(await searchStays(after, draft, tools, known)) };
  },
});
