// Suppliers' sights and restaurants, beside the guide's sights.
import {
  ADAPTER_NAMES,
  Meal,
  type ItineraryFindings,
  type PlaceOffer,
  type Sight,
  type Stop,
} from "@tripmate/contracts";
import { keepOffers, OFFERS_KEPT } from "@tripmate/itinerary/offers-kept";
import type { Trip } from "@tripmate/itinerary/trip";
import type { Tools } from "@tripmate/tools";
import { distanceKm } from "@tripmate/travel/geo";
import { tagsIn } from "@tripmate/travel/interests";
import { mentions, nameKey, sameName } from "@tripmate/travel/names";
import { allOf } from "@tripmate/travel/requirements";
import { supplierPlace } from "@tripmate/travel/searches";
import { servesCuisine } from "@tripmate/travel/stay-terms";
import { hoursReader } from "./opening-hours.ts";

export type StopFindings = ItineraryFindings["places"][number];

/** How near two sights must be to be one: with names that overlap, and with any names. */
const SAME_SIGHT_KM = { alike: 0.6, any: 0.1 };
const FARTHEST_SIGHT_KM = 100;
const MOST_RESTAURANTS = 200;

export async function searchPlaces(
  { place }: Stop,
  kind: "sight" | "restaurant",
  tools: Tools<"place_offers">,
) {
  const result = await tools.call("place_offers", { place: supplierPlace(place), kind });
  const { offers, gaps } = result.ok ? result.value : { offers: [], gaps: [result.gap] };
  const byName = new Map(offers.toReversed().map((offer) => [nameKey(offer.name), offer]));
  return { offers: offers.filter((offer) => byName.get(nameKey(offer.name)) === offer), gaps };
}

const kmBetween = (sight: Sight, offer: PlaceOffer) =>
  sight.at && offer.at ? distanceKm(sight.at, offer.at) : Infinity;

function isOfferOf(sight: Sight, offer: PlaceOffer): boolean {
  if (sameName(sight.name, offer.name)) return true;
  return (
    kmBetween(sight, offer) <= SAME_SIGHT_KM.alike &&
    (mentions(offer.name, sight.name) || mentions(sight.name, offer.name))
  );
}

function withOffer(sight: Sight, offer: PlaceOffer): Sight {
  const { at = sight.at, wheelchair: step_free = sight.step_free } = offer;
  return { ...sight, at, offer, ...(step_free !== undefined && { step_free }) };
}

function asSight(offer: PlaceOffer): Sight {
  const { name, source, url = null } = offer;
  const tags = [...new Set(tagsIn(name))];
  return withOffer(
    { name, area: null, note: null, tags, hours: null, at: null, url, source },
    offer,
  );
}

/**
 * The guide knows what is famous and how long it takes, and suppliers add hours and prices. The
 * operator's other sights take turns with the guide's. OpenStreetMap's follow, since it has every statue.
 */
export function withOfferedSights(
  known: readonly Sight[],
  offers: readonly PlaceOffer[],
  { place }: Stop,
): Sight[] {
  const unclaimed = new Set(
    offers.filter(({ at = place }) => distanceKm(place, at) <= FARTHEST_SIGHT_KM),
  );
  const guided = known.map((sight) => {
    const offer =
      [...unclaimed].find(({ name }) => sameName(name, sight.name)) ??
      [...unclaimed].find((one) => isOfferOf(sight, one));
    return offer && unclaimed.delete(offer) ? withOffer(sight, offer) : sight;
  });
  const isMapped = ({ source }: PlaceOffer) => source.name === ADAPTER_NAMES.osm;
  const own = [...unclaimed].filter((offer) => !isMapped(offer)).map(asSight);
  const mapped = [...unclaimed].filter(
    (offer) =>
      isMapped(offer) && !known.some((sight) => kmBetween(sight, offer) <= SAME_SIGHT_KM.any),
  );
  const inTurn = guided.flatMap((sight, at) => [sight, ...own.slice(at, at + 1)]);
  return [...inTurn, ...own.slice(guided.length), ...mapped.map(asSight)];
}

/** `planned` are the names in the draft that is being revised. */
export function restaurantsToKeep(
  offers: readonly PlaceOffer[],
  stop: Stop,
  { brief }: Trip,
  planned: readonly string[],
) {
  const wanted = allOf(brief.requirements, "cuisine");
  const meals = (stop.days + 1) * Meal.options.length;
  return keepOffers(offers, {
    most: Math.min(MOST_RESTAURANTS, Math.max(OFFERS_KEPT, 2 * meals)),
    kindOf: ({ cuisines, wheelchair }) =>
      [wheelchair, ...wanted.map(({ name }) => servesCuisine(cuisines, name))].join(),
    needed: (name) => planned.includes(name),
  });
}

/** A stop's findings with their opening hours worked out for the days that are spent there. */
export async function withOpenTimes(
  found: StopFindings,
  { brief, today }: Trip,
): Promise<StopFindings> {
  const { sights, restaurants = [] } = found;
  const venues = [...sights.flatMap(({ offer }) => offer ?? []), ...restaurants];
  const stop = brief.stops.find(({ place }) => place.name === found.place);
  if (!stop || venues.length === 0) return found;
  const read = await hoursReader(venues, stop, brief, today);
  return {
    ...found,
    sights: sights.map((sight) => (sight.offer ? { ...sight, offer: read(sight.offer) } : sight)),
    restaurants: restaurants.map(read),
  };
}
