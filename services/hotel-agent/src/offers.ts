import type { Brief, HotelFindings, Plan, Stop } from "@tripmate/contracts";
import { mostNightsAt } from "@tripmate/itinerary/choosing/index";
import { breachAt, unitsAt } from "@tripmate/itinerary/choosing/stay-fit";
import { keepOffers, OFFERS_KEPT } from "@tripmate/itinerary/offers-kept";
import type { Trip } from "@tripmate/itinerary/trip";
import type { Tools } from "@tripmate/tools";
import { mentions } from "@tripmate/travel/names";
import { allOf } from "@tripmate/travel/requirements";
import { staySearch } from "@tripmate/travel/searches";

type Searches = NonNullable<HotelFindings["searches"]>;

export const searchKeysOf = (brief: Brief) =>
  brief.stops.map((stop) => staySearch(stop, brief)?.key);

/** What the suppliers offer at each stop. `known` are answers that need not be asked for again. */
export async function searchStays(
  trip: Trip,
  draft: Plan | null,
  tools: Tools<"stay_offers">,
  known: Searches = [],
): Promise<Pick<HotelFindings, "searches">> {
  const { brief } = trip;
  if (brief.kind === "answer") return {};
  const asked = allOf(brief.requirements, "stay");
  const named = [...(draft?.stays ?? []), ...asked].map(({ name }) => name);
  const mostNights = mostNightsAt(trip);

  async function ask(stop: Stop): Promise<Searches> {
    const nights = mostNights(stop);
    const search = staySearch(stop, brief, stop.nights - nights);
    if (!search) return [];
    const { key, input } = search;
    const earlier = known.find((one) => one.key === key);
    if (earlier) return [earlier];
    const result = await tools.call("stay_offers", input);
    const { offers, gaps } = result.ok ? result.value : { offers: [], gaps: [result.gap] };
    const kept = keepOffers(offers, {
      most: OFFERS_KEPT,
      kindOf: (offer) => [breachAt(offer, nights, brief), offer.breakfast, offer.stars].join(),
      unitsOf: (offer) => unitsAt(offer, brief),
      needed: (name) => named.some((wanted) => mentions(name, wanted)),
    });
    return kept.length + gaps.length > 0 ? [{ key, offers: kept, gaps }] : [];
  }
  const searches = (await Promise.all(brief.stops.map(ask))).flat();
  return searches.length > 0 ? { searches } : {};
}
