// Where to sleep at each stop: what suppliers offer, or else a place from the guide at a usual price.
import {
  TravelStyle,
  type Stay,
  type StayOffer,
  type StayOption as Listing,
  type Stop,
} from "@tripmate/contracts";
import { roomStyle } from "@tripmate/travel/costs";
import { pickedStay } from "@tripmate/travel/edits/in-force";
import { nightsOnTheWay } from "@tripmate/travel/journey-times";
import { findNamed, mentions } from "@tripmate/travel/names";
import { roomsFor } from "@tripmate/travel/party";
import { isSamePlace } from "@tripmate/travel/places";
import { allOf, isBooked } from "@tripmate/travel/requirements";
import { offersAt } from "@tripmate/travel/searches";
import { wishedStay, type Trip } from "../trip.ts";
import type { JourneyOption, LegOptions } from "./journeys.ts";
import { changeRegret, type Kept } from "./kept.ts";
import { bookkeeping, BREACH, priceRegret, type Constraints, type Option } from "./option.ts";
import { offersPicked } from "./picked.ts";
import type { RoomCap } from "./room-cap.ts";
import { breachAt, drawbacksAt, styleOf, unitsAt } from "./stay-fit.ts";
import type { Tariff } from "./tariff.ts";

export interface StayOption extends Option {
  nights: number;
  hasBreakfast: boolean;
  /** The stay as the plan shows it. */
  stayIn: (style: TravelStyle) => Stay;
  /** For an estimate, the guide's other places. */
  othersIn?: (style: TravelStyle) => Stay[];
  /** For an offer that was picked by hand, those that the solver was not given. */
  rivals?: StayOption[];
}

interface Setting {
  trip: Trip;
  stop: Stop;
  tariff: Tariff;
  kept: Kept;
  cap: RoomCap;
}

const isWelcome = ({ name }: { name: string }, { brief }: Trip) =>
  !brief.wishes.avoid.some((avoided) => mentions(name, avoided));

/** The one that was asked for, or those that were not turned down. */
function eligible<Entry extends { name: string }>(
  entries: readonly Entry[],
  { trip, stop }: Setting,
): Entry[] {
  const wished = wishedStay(trip, stop.place.name);
  if (!wished) return entries.filter((entry) => isWelcome(entry, trip));
  return entries.filter(({ name }) => name === findNamed(entries, wished)?.name);
}

function unsourced({ trip, stop: { place } }: Setting): Omit<Stay, "first_day" | "nights"> {
  const wished = wishedStay(trip, place.name);
  const blank = { place: place.name, area: null, url: null, price: null, source: null };
  return wished
    ? { ...blank, kind: "hotel", name: wished, note: "As requested" }
    : {
        ...blank,
        kind: "area",
        name: `Central ${place.name}`,
        note: "No source names a place to stay here",
      };
}

const datesOf = ({ first_day, nights: all }: Stop, nights: number) => ({
  first_day: first_day + all - nights,
  nights,
});

function estimated(setting: Setting, nights: number): StayOption {
  const { trip, stop, tariff, cap } = setting;
  const { brief, findings } = trip;
  const here = (findings.hotel_agent?.options ?? []).filter(
    ({ place }) => place === stop.place.name,
  );
  const listings = eligible(here, setting);
  const pick = pickedStay(stop.place.name, brief);
  const picked = listings.find(({ name }) => name === pick?.name);
  // It costs what it was shown to cost as an alternative, even if that is over a cap.
  const costedIn = (style: TravelStyle) => picked?.style ?? cap.styleFor(style);
  const units = roomsFor(brief);
  const costAt = (style: TravelStyle) => cap.usualRoom(style) * units * nights;
  // A policy counts the rooms even where the budget leaves them out.
  const isCosted = brief.policy ? !isBooked(brief.requirements, "stays") : tariff.counts("stays");
  const stayOf = (listing: Listing | undefined, style: TravelStyle): Stay => ({
    ...(listing ?? unsourced(setting)),
    ...datesOf(stop, nights),
    ...(isCosted && { units, ...tariff.costField(costAt(style), false) }),
  });
  // The hotel agent's first choice stands unless it is known to be of another style.
  const firstIn = (style: TravelStyle) =>
    picked ?? listings.find((listing) => (listing.style ?? style) === style) ?? listings[0];
  return {
    terms: [],
    nights,
    hasBreakfast: false,
    breach: 0,
    regret: 0,
    costIn: (style) => (tariff.counts("stays") ? costAt(costedIn(style)) : 0),
    stayIn: (style) => stayOf(firstIn(cap.styleFor(style)), costedIn(style)),
    othersIn: (style) =>
      listings
        .filter((listing) => listing !== firstIn(cap.styleFor(style)))
        .map((listing) => stayOf(listing, listing.style ?? cap.styleFor(style))),
  };
}

function offered(
  offer: StayOffer,
  setting: Setting,
  nights: number,
  usualNight: (style: TravelStyle) => number,
): StayOption {
  const {
    trip: { brief },
    stop,
    tariff,
    kept,
    cap,
  } = setting;
  const { id, name, price = null, usd, url = null, source, ...terms } = offer;
  const wanted = roomStyle(brief, brief.style);
  const units = unitsAt(offer, brief);
  const quoted = tariff.priceOf(offer);
  const nightIn = (style: TravelStyle) =>
    quoted === undefined ? usualNight(cap.styleFor(style)) : quoted * units;
  const drawbacks = drawbacksAt(offer, stop.place, wanted, brief) * usualNight(wanted);
  const nightly = priceRegret(nightIn(wanted), usualNight(wanted), wanted) + drawbacks;
  const style = styleOf(offer, quoted === undefined ? undefined : quoted * units, usualNight);
  return {
    terms: [],
    nights,
    hasBreakfast: offer.breakfast === true,
    breach:
      breachAt(offer, nights, brief) +
      cap.breachAt(offer) +
      (quoted === undefined ? BREACH.unknown : 0),
    regret: (nightly * nights) / tariff.perUsd + changeRegret(kept.stay(stop.place.name), offer),
    costIn: (costed) => (tariff.counts("stays") ? nightIn(costed) * nights : 0),
    stayIn: (costed) => ({
      place: stop.place.name,
      kind: "hotel",
      name,
      area: null,
      note: null,
      url,
      price,
      source,
      ...datesOf(stop, nights),
      option_id: id,
      ...terms,
      units,
      ...(style && { style }),
      ...tariff.costField(nightIn(costed) * nights, quoted !== undefined),
    }),
  };
}

/** A night on the way needs no bed. Nights that were asked for are all booked, so the room is ready. */
export function nightsAfter(
  journey: JourneyOption,
  { estimate }: LegOptions,
  stop: Stop,
  { brief }: Trip,
): number {
  const asked = allOf(brief.requirements, "stop").find(
    ({ place, stay }) => stay?.unit === "nights" && place && isSamePlace(place, stop.place),
  );
  const mayGo = asked ? (asked.stay?.on_the_way ?? 0) : Infinity;
  return Math.max(0, stop.nights - Math.min(mayGo, nightsOnTheWay(estimate, journey.times)));
}

/** A stay that was picked by hand is the only one, for as long as it can be had. */
function staysOf(
  offers: readonly StayOffer[],
  setting: Setting,
  nights: number,
  usualNight: (style: TravelStyle) => number,
): StayOption[] {
  const pick = pickedStay(setting.stop.place.name, setting.trip.brief);
  if (offers.length === 0 || (pick && !pick.option_id)) return [estimated(setting, nights)];
  const all = offers.map((offer) => offered(offer, setting, nights, usualNight));
  const picked = pick ? offersPicked(pick, offers) : [];
  if (picked.length === 0) return all;
  const isPicked = (_: StayOption, at: number) => picked.some((offer) => offer === offers[at]);
  const rivals = all.filter((option, at) => !isPicked(option, at));
  return all.filter(isPicked).map((option) => ({ ...option, rivals }));
}

/** A stop's stays, for each number of nights that the journey there can leave. One is taken. */
export function stayOptions(
  setting: Setting,
  arriving: LegOptions | undefined,
  constraints: Constraints,
) {
  const { trip, stop } = setting;
  const offers = eligible(offersAt(stop, trip.brief, trip.findings), setting);
  const nightsOf = (journey: JourneyOption) =>
    arriving ? nightsAfter(journey, arriving, stop, trip) : 0;
  const lengths = new Set(arriving?.options.map(nightsOf) ?? [stop.nights]);
  const usualNights = TravelStyle.options.map(
    (style) => setting.cap.usualRoom(style) * roomsFor(trip.brief),
  );
  const usualNight = (style: TravelStyle) => usualNights[TravelStyle.options.indexOf(style)] ?? 0;
  const stays: StayOption[] = [];
  const options: Option[] = [];
  for (const nights of lengths) {
    const name = `${nights} nights in ${stop.place.name}`;
    const own = nights === 0 ? [] : staysOf(offers, setting, nights, usualNight);
    const fillers: Option[] = nights === 0 ? [bookkeeping([])] : own;
    for (const option of fillers) option.terms.push([name, 1]);
    const journeys = lengths.size > 1 ? (arriving?.options ?? []) : [];
    for (const journey of journeys.filter((one) => nightsOf(one) === nights)) {
      journey.terms.push([name, -1]);
    }
    constraints.set(name, { equal: lengths.size > 1 ? 0 : 1 });
    stays.push(...own);
    options.push(...fillers);
  }
  return { stays, options };
}
