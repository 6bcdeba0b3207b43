// What a room at a stop may cost.
import { TravelStyle, type StayOffer, type Stop } from "@tripmate/contracts";
import { roomStyle } from "@tripmate/travel/costs";
import { roundEstimate } from "@tripmate/travel/money";
import { roomFactor } from "@tripmate/travel/party";
import { roomsIn } from "@tripmate/travel/policy/caps";
import { offersAt } from "@tripmate/travel/searches";
import type { Trip } from "../trip.ts";
import { shareOfCap, styleInsistedOn, styleWithin, UNCAPPED } from "./caps.ts";
import { BREACH } from "./option.ts";
import { styleOf, unitsAt } from "./stay-fit.ts";
import type { Tariff } from "./tariff.ts";

/** So that the nearest offer wins when all are over the cap, yet stays below a broken requirement. */
const EXCESS = { perCap: 40, most: 39 };

const rank = (style: TravelStyle | undefined) => TravelStyle.options.indexOf(style ?? "budget");

export function roomCapAt(stop: Stop, { brief, findings }: Trip, tariff: Tariff) {
  const place = stop.place.name;
  const ofCap = shareOfCap("room_cap", place, brief, tariff);
  const insisted = styleInsistedOn("rooms", brief);
  const usualRoom = (style: TravelStyle) =>
    roundEstimate(tariff.usual(place, style).room * roomFactor(brief));

  function shareAt(offer: StayOffer): number {
    const units = unitsAt(offer, brief);
    return ofCap(((tariff.priceOf(offer) ?? 0) * units) / roomsIn({ ...offer, units }, brief));
  }
  const suitsWithinCap = (offer: StayOffer) =>
    shareAt(offer) <= 1 && rank(styleOf(offer, tariff.priceOf(offer), usualRoom)) >= rank(insisted);
  const bindsOffers =
    ofCap !== UNCAPPED && (!insisted || offersAt(stop, brief, findings).some(suitsWithinCap));

  return {
    usualRoom,

    /** The style in which rooms are estimated, when the rest of the trip is in `style`. */
    styleFor(style: TravelStyle): TravelStyle {
      const wanted = roomStyle(brief, style);
      return insisted ? wanted : styleWithin(wanted, (one) => ofCap(usualRoom(one)));
    },

    breachAt(offer: StayOffer): number {
      const excess = bindsOffers ? shareAt(offer) - 1 : 0;
      if (excess <= 0) return 0;
      if (brief.policy?.prevails) return BREACH.prevailingPolicy;
      return BREACH.policy + Math.min(EXCESS.most, Math.ceil(excess * EXCESS.perCap));
    },
  };
}

export type RoomCap = ReturnType<typeof roomCapAt>;
