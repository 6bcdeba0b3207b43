import type { Brief, StayOption } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { roomStyle } from "@tripmate/travel/costs";
import { requirementsOn } from "@tripmate/travel/requirements";
import { z } from "zod";
import { comparable, couldNameOneHotel } from "./hotel-names.ts";
import type { Leads } from "./research.ts";
import { hotelOnPage } from "./shortlist.ts";

const INSTRUCTIONS = `You choose where a traveller should stay.
For each place, give the two stays that suit the trip and its "requirements" best, best first.
Copy each name exactly from "listed", or from a hotel named in the text of "pages".
The title of an article is not a hotel. Never invent a name.`;

/** The model gives no link: each pick gets the link of the finding that names it. */
const Picks = z.object({ stays: z.array(z.object({ place: z.string(), name: z.string() })) });

const LISTED_PER_STOP = 6;
const PAGES_PER_STOP = 4;
const NOTE_LENGTH = 100;
const EXCERPT_LENGTH = 400;

/** Every stop's best, then every stop's second, so that a cut from the end treats all alike. */
function byRank<Entry>(lists: Entry[][], depth: number): Entry[] {
  const ranks = [...Array(depth).keys()];
  return ranks.flatMap((rank) => lists.flatMap((list) => list.slice(rank, rank + 1)));
}

function evidenceFrom(stops: Leads[]) {
  const listed = stops.map((leads) =>
    leads.listed.map(({ place, name, kind, note }) => ({
      place,
      name,
      kind,
      note: note?.slice(0, NOTE_LENGTH),
    })),
  );
  const pages = stops.map((leads) =>
    leads.pages.map(({ title, content }) => ({
      place: leads.place.name,
      text: `${title}: ${content}`.slice(0, EXCERPT_LENGTH),
    })),
  );
  return { listed: byRank(listed, LISTED_PER_STOP), pages: byRank(pages, PAGES_PER_STOP) };
}

/** The finding that a name comes from, if the sources hold it for this stop. */
function trace(name: string, { place, listed, pages }: Leads): StayOption | undefined {
  const wanted = comparable(name);
  const stay = listed.find((option) => comparable(option.name) === wanted);
  if (stay) return stay;
  if (/^\p{Ll}/u.test(name) || !couldNameOneHotel(name, place)) return undefined;
  const page = pages.find(({ title, content }) =>
    [title, content].some((text) => text.includes(name) && comparable(text).includes(wanted)),
  );
  return page && hotelOnPage(name, page, place);
}

/** One model call for all stops. A name that cannot be traced to a finding is dropped. */
export async function pickStays(brief: Brief, stops: Leads[], model: Model): Promise<StayOption[]> {
  const evidence = evidenceFrom(stops);
  if (evidence.listed.length + evidence.pages.length === 0) return [];
  const picks = await model.ask({
    name: "hotel",
    instructions: INSTRUCTIONS,
    data: {
      places: stops.map(({ place }) => place.name),
      style: roomStyle(brief, brief.style),
      travellers: brief.travellers,
      business: brief.business,
      requirements: requirementsOn("stay", brief.requirements),
    },
    evidence,
    schema: Picks,
    maxOutputTokens: 200 + 80 * stops.length,
  });
  return picks.stays.flatMap(({ place, name }) => {
    const leads = stops.find((stop) => comparable(stop.place.name) === comparable(place));
    return (leads && trace(name.trim(), leads)) ?? [];
  });
}
