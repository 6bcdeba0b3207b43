import type { HotelFindings, Place, StayOption, Wishes } from "@tripmate/contracts";
import { comparable, hotelInTitle } from "./hotel-names.ts";
import type { Leads, Page, Research } from "./research.ts";

const OPTIONS_PER_STOP = 4;
const GUIDE_HOTELS_BEFORE_WEB = 2;

/** The page's own words stay out of the plan: only the name and the link are taken. */
export function hotelOnPage(name: string, page: Page, place: Place): StayOption {
  return {
    place: place.name,
    kind: "hotel",
    name,
    area: null,
    note: null,
    url: page.url,
    price: null,
    source: { kind: "live", name: "Tavily", url: page.url },
  };
}

/** Every option that rules can find: a mix of both sources' hotels, and the best area early on. */
function candidatesAt({ place, listed, pages }: Leads): StayOption[] {
  const guideHotels = listed.filter((stay) => stay.kind === "hotel");
  const webHotels = pages.flatMap((page) => {
    const name = hotelInTitle(page.title, place);
    return name ? [hotelOnPage(name, page, place)] : [];
  });
  const hotels = guideHotels.toSpliced(GUIDE_HOTELS_BEFORE_WEB, 0, ...webHotels);
  const areas = listed.filter((stay) => stay.kind === "area");
  return [...hotels.toSpliced(OPTIONS_PER_STOP - 1, 0, ...areas.slice(0, 1)), ...areas.slice(1)];
}

function shortlistAt(leads: Leads, wishes: Wishes, picked: StayOption[]): StayOption[] {
  const named = (stay: StayOption, name: string) =>
    comparable(stay.name).includes(comparable(name));
  // Avoiding a whole stop is the supervisor's business, and says nothing of hotels named after it.
  const avoided = wishes.avoid.filter((name) => comparable(name) !== comparable(leads.place.name));
  const candidates = [...picked, ...candidatesAt(leads)].filter(
    (stay) => !avoided.some((name) => named(stay, name)),
  );
  const wished = candidates.filter((stay) =>
    wishes.stays.some(({ place, name }) => place === stay.place && named(stay, name)),
  );
  const distinct = new Map<string, StayOption>();
  for (const stay of [...wished, ...candidates]) {
    if (!distinct.has(comparable(stay.name))) distinct.set(comparable(stay.name), stay);
  }
  return [...distinct.values()].slice(0, OPTIONS_PER_STOP);
}

/** A few options for each stop: what was asked for by name, then `picked`, then the rest. */
export function shortlist(
  { stops, gaps }: Research,
  wishes: Wishes,
  picked: StayOption[] = [],
): HotelFindings {
  const options = stops.flatMap((leads) => {
    const pickedHere = picked.filter((stay) => stay.place === leads.place.name);
    return shortlistAt(leads, wishes, pickedHere);
  });
  // The guide itself names the gap when it lists nothing.
  const unserved = stops
    .filter(({ listed }) => listed.length > 0)
    .filter(({ place }) => !options.some((stay) => stay.place === place.name))
    .map(({ place }) => `Every stay found in ${place.name} is one that you asked to avoid.`);
  return { options, gaps: [...gaps, ...unserved] };
}
