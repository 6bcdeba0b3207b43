import type { Brief, FlightFindings, JourneyOffer, Leg, Plan } from "@tripmate/contracts";
import { keepOffers, OFFERS_KEPT } from "@tripmate/itinerary/offers-kept";
import type { Tools } from "@tripmate/tools";
import { pickedJourney } from "@tripmate/travel/edits/in-force";
import { journeySearch } from "@tripmate/travel/searches";

type Searches = NonNullable<FlightFindings["searches"]>;

interface Asking {
  brief: Brief;
  legs: readonly Leg[];
  draft: Plan | null;
  /** Answers that need not be asked for again. */
  known?: Searches | undefined;
}

const kindOf = ({ mode, departs, arrives }: JourneyOffer) =>
  [mode, departs?.slice(0, 2), departs && arrives && arrives < departs].join();

export const searchKeysOf = (legs: readonly Leg[], brief: Brief) =>
  legs.map((leg) => journeySearch(leg, brief)?.key);

/** What the suppliers offer for each leg. With no supplier there is nothing to keep. */
export async function searchJourneys(
  { brief, legs, draft, known = [] }: Asking,
  tools: Tools<"journey_offers">,
): Promise<Pick<FlightFindings, "searches">> {
  async function ask(leg: Leg): Promise<Searches> {
    const search = brief.kind === "itinerary" && journeySearch(leg, brief);
    if (!search) return [];
    const { key, input } = search;
    const earlier = known.find((one) => one.key === key);
    if (earlier) return [earlier];
    const result = await tools.call("journey_offers", input);
    const { offers, gaps } = result.ok ? result.value : { offers: [], gaps: [result.gap] };
    const kept = keepOffers(offers, {
      most: OFFERS_KEPT,
      kindOf,
      unitsOf: ({ seats }) => Math.ceil(brief.travellers / seats),
      needed: (name) =>
        [...(draft?.flights ?? []), pickedJourney(leg, brief)].some((one) => one?.name === name),
    });
    return kept.length + gaps.length > 0 ? [{ key, offers: kept, gaps }] : [];
  }
  const searches = (await Promise.all(legs.map(ask))).flat();
  return searches.length > 0 ? { searches } : {};
}
