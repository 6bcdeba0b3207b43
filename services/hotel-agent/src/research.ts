import type { Brief, Place, StayOption, ToolOutput } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { roomStyle } from "@tripmate/travel/costs";
import { comparable } from "./hotel-names.ts";

export const HOTEL_TOOLS = ["tavily_search", "get_stays", "stay_offers"] as const;
type HotelTools = Tools<(typeof HOTEL_TOOLS)[number]>;

export type Page = ToolOutput<"tavily_search">["results"][number];

/** What the sources have on one stop, each list best first. */
export interface Leads {
  place: Place;
  listed: StayOption[];
  pages: Page[];
}

export interface Research {
  stops: Leads[];
  gaps: string[];
}

/** The search is built from the resolved place alone, since its results outlive the run. */
async function researchStop(place: Place, brief: Brief, tools: HotelTools) {
  const style = roomStyle(brief, brief.style);
  const where = [...new Set([place.name, place.country_name])].join(", ");
  const near = { latitude: place.latitude, longitude: place.longitude };
  const [guide, web] = await Promise.all([
    tools.call("get_stays", { place: place.name, country: place.country, near, style }),
    tools.call("tavily_search", { query: `${style} hotel in ${where}`, max_results: 8 }),
  ]);
  const isAboutPlace = (page: Page) =>
    comparable(`${page.title} ${page.content} ${page.url}`).includes(comparable(place.name));
  const leads: Leads = {
    place,
    listed: guide.ok ? guide.value.stays.map((stay) => ({ ...stay, place: place.name })) : [],
    pages: web.ok ? web.value.results.filter(isAboutPlace) : [],
  };
  return {
    leads,
    guideGaps: guide.ok ? guide.value.gaps : [guide.gap],
    webGaps: web.ok ? [] : [web.gap],
  };
}

export async function research(brief: Brief, tools: HotelTools): Promise<Research> {
  const places = new Map(brief.stops.map(({ place }) => [place.name, place]));
  const found = await Promise.all(
    [...places.values()].map((place) => researchStop(place, brief, tools)),
  );
  const guideGaps = new Set(found.flatMap((stop) => stop.guideGaps));
  const webGap = found.flatMap((stop) => stop.webGaps).slice(0, 1);
  return { stops: found.map((stop) => stop.leads), gaps: [...guideGaps, ...webGap] };
}
