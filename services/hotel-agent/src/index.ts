import { defineSpecialist, notNeeded, required, useful } from "@tripmate/agent";
import { hasPhrase } from "@tripmate/travel/parse/text";
import { isBooked, ofKinds, wishesAbout } from "@tripmate/travel/requirements";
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

  dependsOn({ stops, travellers, style, business, nightly_limit, wishes, requirements }, draft) {
    const unwanted = draft?.stays.filter(({ name }) =>
      wishes.avoid.some((avoided) => hasPhrase(name, avoided)),
    );
    return [
      { stops, travellers, style, business, nightly_limit },
      wishes.stays,
      unwanted,
      ofKinds(requirements, "hotel_class", "need"),
      wishesAbout(requirements, "stay"),
    ];
  },

  async run({ brief, tools, model }) {
    const found = await research(brief, tools);
    return shortlist(found, brief.wishes, model && (await pickStays(brief, found.stops, model)));
  },

  section: staySection,

  amendmentNeeds({ before, after: { brief, findings } }) {
    const namesAnother = brief.wishes.stays.length > before.brief.wishes.stays.length;
    return !findings.hotel_agent && namesAnother ? "stays" : null;
  },
});
