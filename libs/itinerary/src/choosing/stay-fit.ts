// How a supplier's stay measures up to the requirements and the style.
import { TravelStyle, type Brief, type Coordinates, type StayOffer } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import { partyOf } from "@tripmate/travel/party";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { isRoomTypeAsked, ruleAgainst, ruleAgainstChildren } from "@tripmate/travel/stay-terms";
import { sum } from "@tripmate/travel/sum";
import { BREACH } from "./option.ts";

/** The stars that each style expects, and the share of a usual room's price that one is worth. */
const STARS = {
  budget: { least: 0, most: 5, worth: 0 },
  "mid-range": { least: 3, most: 4, worth: 0.3 },
  luxury: { least: 5, most: 5, worth: 0.6 },
};
/** As shares of a usual room's price. */
const DRAWBACKS = { perKmOut: 0.04, mostKm: 25, shared: 0.8, noBreakfast: 0.05 };
const STARS_WHEN_NOT_GIVEN = 2.75;

/** The rooms that were asked for, one each for colleagues, or else as few as sleep everyone. A home has rooms of its own. */
export function unitsAt({ sleeps, room_type }: StayOffer, brief: Brief): number {
  const fewest = Math.ceil(brief.travellers / sleeps);
  if (room_type === "entire") return fewest;
  return lastOf(brief.requirements, "rooms")?.count ?? (brief.business ? brief.travellers : fewest);
}

const shortBy = (amount: number) => (amount > 0 ? BREACH.broken + Math.ceil(amount) : 0);
const brokenIf = (isBroken: unknown) => (isBroken ? BREACH.broken : 0);

export function breachAt(offer: StayOffer, nights: number, brief: Brief): number {
  const { min_nights = 0, sleeps, room_type, stars, forbids } = offer;
  const leastStars = lastOf(brief.requirements, "hotel_class")?.stars;
  return sum([
    shortBy(min_nights - nights),
    shortBy(brief.travellers - unitsAt(offer, brief) * sleeps),
    ...allOf(brief.requirements, "room_type").map((asked) =>
      room_type ? brokenIf(!isRoomTypeAsked(room_type, asked)) : BREACH.unknown,
    ),
    leastStars ? (stars === undefined ? BREACH.unknown : shortBy(leastStars - stars)) : 0,
    brokenIf(ruleAgainstChildren(partyOf(brief), forbids)),
    ...allOf(brief.requirements, "must_allow").map(({ name }) =>
      brokenIf(ruleAgainst(name, forbids)),
    ),
  ]);
}

/** What is amiss with it beside its price, as a share of a usual room's. */
export function drawbacksAt(
  offer: StayOffer,
  centre: Coordinates,
  style: TravelStyle,
  brief: Brief,
): number {
  const { stars = STARS_WHEN_NOT_GIVEN, at = centre, room_type, breakfast } = offer;
  const asked = lastOf(brief.requirements, "hotel_class")?.stars;
  const { least, most, worth } = asked ? { least: asked, most: asked, worth: 0.5 } : STARS[style];
  if (style === "budget" && !asked) return 0;
  return sum([
    Math.max(0, least - stars, stars - most) * worth,
    Math.min(distanceKm(centre, at), DRAWBACKS.mostKm) * DRAWBACKS.perKmOut,
    room_type === "shared" ? DRAWBACKS.shared : 0,
    breakfast ? 0 : DRAWBACKS.noBreakfast,
  ]);
}

/** By its stars, or else by the usual room price that its own is nearest to. */
export function styleOf(
  { stars }: StayOffer,
  price: number | undefined,
  usual: (style: TravelStyle) => number,
): TravelStyle | undefined {
  if (stars !== undefined) {
    return TravelStyle.options.findLast((style) => stars >= STARS[style].least);
  }
  if (price === undefined) return undefined;
  const remoteness = (style: TravelStyle) => Math.abs(Math.log((price + 1) / (usual(style) + 1)));
  return TravelStyle.options.toSorted((a, b) => remoteness(a) - remoteness(b))[0];
}
