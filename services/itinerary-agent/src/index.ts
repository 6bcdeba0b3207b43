import { defineWorker, required, type Specialist } from "@tripmate/agent";
import { DRAFT_TOOLS, draftPlan } from "./draft.ts";
import { lookUpHolidays } from "./research.ts";
import { withOpenTimes } from "./venues.ts";

const declaration: Specialist = {
  name: "itinerary_agent",
  title: "Itinerary",
  description: "Writes the plan or the answer. Always add it.",
  when: () => required("it writes the plan"),
  dependsOn: (brief) => brief,
  // Its part is the days, around which the other parts are put.
  section: () => ({}),

  async amend({ before: { brief: was }, after }, tools) {
    const {
      brief: now,
      findings: { itinerary_agent: found },
    } = after;
    if (!found) return null;
    const places = await Promise.all(found.places.map((place) => withOpenTimes(place, after)));
    if (now.start_date === was.start_date && now.days <= was.days) return { ...found, places };
    const { holidays, gaps } = await lookUpHolidays(now, tools);
    return { ...found, places, holidays, gaps: [...found.gaps, ...gaps] };
  },
};

/** The one specialist that gives more than findings: it makes everybody's into the checked draft. */
export const agent = {
  ...declaration,
  ...defineWorker({ name: declaration.name, tools: DRAFT_TOOLS, usesModel: true, work: draftPlan }),
};
