// The ways of making each leg: what suppliers offer, and the estimate.
import type { Brief, JourneyOffer, Leg, TravelMode, TravelStyle } from "@tripmate/contracts";
import { HOUR, midnightOf } from "@tripmate/travel/clock";
import { pickedJourney } from "@tripmate/travel/edits/in-force";
import { emissionsKg } from "@tripmate/travel/emissions";
import { fareUsd } from "@tripmate/travel/fares";
import { flyingHours } from "@tripmate/travel/flights";
import {
  accessOf,
  clockShift,
  placeNamed,
  wayOf,
  withTimes,
  type JourneyTimes,
} from "@tripmate/travel/journey-times";
import { otherWays } from "@tripmate/travel/legs";
import { roundEstimate } from "@tripmate/travel/money";
import { adultPrices } from "@tripmate/travel/party";
import { cabinFor, classesOver } from "@tripmate/travel/policy/journeys";
import { isGrounded, offersWithinPolicy } from "@tripmate/travel/policy/trains";
import { allOf } from "@tripmate/travel/requirements";
import { offersOn } from "@tripmate/travel/searches";
import { sum } from "@tripmate/travel/sum";
import type { Trip } from "../trip.ts";
import { changeRegret, type Kept } from "./kept.ts";
import { BREACH, type Option } from "./option.ts";
import { journeyPicked, onlyPicked } from "./picked.ts";
import type { Tariff } from "./tariff.ts";
import {
  botherOf,
  hoursMissed,
  minutesOnBoard,
  passageOf,
  timeLeg,
  type Passage,
} from "./timing.ts";

export interface JourneyOption extends Option {
  times: JourneyTimes;
  isOwnCar: boolean;
  /** Whether it keeps to the fixed events. */
  isInTime: boolean;
  /** The leg as the plan shows it. */
  legIn: (style: TravelStyle) => Leg;
}

export interface LegOptions {
  estimate: Leg;
  /** The offers, and last the estimate. A journey that was picked by hand rules out the others. */
  options: JourneyOption[];
  /** All that the leg could be, for comparison. With no offers, that is the other estimated ways. */
  rivals: () => JourneyOption[];
}

/** What an hour of one traveller's trip is worth, in US dollars. */
const HOUR_WORTH: Record<TravelStyle, number> = { budget: 2, "mid-range": 20, luxury: 100 };
/** As the crow flies, for an offer by another way than the estimate's that gives no hours. */
const KM_PER_HOUR: Record<TravelMode, number> = {
  flight: 550,
  train: 85,
  car: 65,
  taxi: 65,
  bus: 55,
  ferry: 30,
};
export const LEAST_MINUTES_AT_A_STOP = HOUR;

export const categoryOf = ({ mode }: Leg) => (mode === "flight" ? "flights" : "intercity");

/** An offer names no airport, so the estimate's are not passed off as its own. */
function legOffered(estimate: Leg, offer: JourneyOffer, brief: Brief, shift: number): Leg {
  const { id, name, price, seats, url, source, seen_at, mode = wayOf(estimate) } = offer;
  const { from, to, day, distance_km } = estimate;
  const cabin = cabinFor(flyingHours(distance_km), brief);
  const isAsEstimated = !mode || mode === wayOf(estimate);
  const roughly = isAsEstimated
    ? estimate.hours
    : Math.ceil((2 * distance_km) / KM_PER_HOUR[mode]) / 2;
  const leg: Leg = {
    from,
    to,
    day,
    distance_km,
    name,
    source,
    seen_at,
    option_id: id,
    mode: mode === "flight" ? mode : "ground",
    hours: Math.round((100 * minutesOnBoard(offer, roughly, shift)) / HOUR) / 100,
    from_airport: null,
    to_airport: null,
    airlines: [],
    note: null,
  };
  if (mode && mode !== "flight") leg.by = mode;
  if (mode === "flight" && cabin) leg.cabin = cabin;
  if (mode === "flight" && isAsEstimated) leg.access_minutes = accessOf(estimate);
  if (price) Object.assign(leg, { price, seats });
  if (url) leg.url = url;
  return leg;
}

/** Whether a way goes against what was asked. One that is wanted binds only where it can be had. */
function modeRule(estimate: Leg, offers: readonly JourneyOffer[], { role }: Passage, brief: Brief) {
  const modes = allOf(brief.requirements, "mode").filter(
    ({ local }) => role === "between" || !local,
  );
  const available = [wayOf(estimate), ...offers.map(({ mode }) => mode)];
  const isTourLeg = role === "between" || brief.stops.length === 1;
  const wanted = modes
    .filter(({ wanted, mode }) => wanted && available.includes(mode))
    .filter(({ mode }) => isTourLeg || mode === "flight" || mode === wayOf(estimate))
    .map(({ mode }) => mode);
  const avoided = modes.filter((one) => !one.wanted).map(({ mode }) => mode);
  return (way: TravelMode | undefined): boolean =>
    way
      ? avoided.includes(way) || (wanted.length > 0 && !wanted.includes(way))
      : wanted.length + avoided.length > 0;
}

/** A cabin that was asked for is no reason to take a slower flight, until the policy prevails. */
function policyBreach(leg: Leg, grounded: boolean, brief: Brief): number {
  if (leg.mode !== "flight") return 0;
  if (!brief.policy?.prevails) return grounded ? BREACH.policy : 0;
  return grounded || classesOver(leg.cabin, leg.hours, brief) > 0 ? BREACH.prevailingPolicy : 0;
}

function optionsFor(
  estimate: Leg,
  passage: Passage,
  trip: Trip,
  tariff: Tariff,
  kept: Kept,
): LegOptions {
  const { brief } = trip;
  const offers = offersOn(estimate, brief, trip.findings);
  const goesAgainst = modeRule(estimate, offers, passage, brief);
  const grounded = isGrounded(estimate, trip);
  const hasOffers = offersWithinPolicy(estimate, trip).length > 0;
  const stop = passage.role === "home" ? estimate.from : estimate.to;
  const roomUsd = tariff.usual(stop, "mid-range").room / tariff.perUsd;
  const withinUk = [estimate.from, estimate.to].every(
    (end) => placeNamed(end, brief)?.country === "GB",
  );

  function optionFor(leg: Leg, offer?: JourneyOffer): JourneyOption {
    const times = timeLeg(leg, passage, brief, offer);
    const quoted = offer && tariff.priceOf(offer);
    const fareIn = (style: TravelStyle): number => {
      if (offer && quoted !== undefined) return quoted * Math.ceil(brief.travellers / offer.seats);
      const each = roundEstimate(fareUsd(leg, style, roomUsd) * tariff.perUsd);
      return Math.round(each * adultPrices(brief, leg.mode));
    };
    const missed = hoursMissed(times, passage);
    // An estimate "by road or rail" was planned with the requirements in mind.
    const way = offer ? offer.mode : wayOf(leg);
    const isWrongWay = (offer ?? way) !== undefined && goesAgainst(way);
    const breaches = [
      missed > 0 ? BREACH.broken + Math.ceil(missed) : 0,
      isWrongWay ? BREACH.broken : 0,
      policyBreach(leg, grounded, brief),
      !offer && hasOffers ? BREACH.passedOver : 0,
      offer && quoted === undefined ? BREACH.unknown : 0,
    ];
    const bother =
      botherOf(times, leg, passage, brief) * HOUR_WORTH[brief.style] * brief.travellers;
    return {
      terms: [],
      times,
      isInTime: missed === 0,
      isOwnCar: offer?.mode === "car",
      breach: sum(breaches),
      regret:
        fareIn(brief.style) / tariff.perUsd +
        bother +
        (offer ? changeRegret(kept.leg(leg), offer) : 0),
      costIn: (style) => (tariff.counts(categoryOf(leg)) ? fareIn(style) : 0),
      legIn: (style) => ({
        ...withTimes(leg, times),
        ...tariff.costField(fareIn(style), quoted !== undefined),
        co2e_kg: emissionsKg(leg, brief.travellers, withinUk),
      }),
    };
  }

  const offered = offers.map((offer) =>
    optionFor(legOffered(estimate, offer, brief, passage.shift), offer),
  );
  const options = [...offered, optionFor(estimate)];
  const others = () =>
    otherWays(brief, estimate, trip.findings.flight_agent?.gateways ?? []).map((way) =>
      optionFor(way),
    );
  const rivals = () => (offers.length > 0 ? options : [...options, ...others()]);
  const pick = pickedJourney(estimate, brief);
  if (!pick) return { estimate, options, rivals };
  const all = rivals();
  const picked = journeyPicked(pick, all, brief.style);
  return { estimate, options: picked ? onlyPicked(picked, options) : options, rivals: () => all };
}

/** A leg's options, in travelling order. Each can start once the earliest of the one before is over. */
export function journeyOptions(trip: Trip, tariff: Tariff, kept: Kept): LegOptions[] {
  const { brief, legs, today } = trip;
  const all: LegOptions[] = [];
  for (const leg of legs) {
    const arrivals = all.at(-1)?.options.map(({ times }) => times.ready);
    const earliest = arrivals ? Math.min(...arrivals) + LEAST_MINUTES_AT_A_STOP : -Infinity;
    const passage = passageOf(leg, brief, clockShift(leg, brief, today), earliest);
    const lastNight = midnightOf(brief.days + 1);
    const arriveBy = passage.role === "home" ? Infinity : Math.min(passage.arriveBy, lastNight);
    all.push(optionsFor(leg, { ...passage, arriveBy }, trip, tariff, kept));
  }
  return all;
}
