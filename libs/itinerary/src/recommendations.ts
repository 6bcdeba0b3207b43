import type { Brief, WeatherReport } from "@tripmate/contracts";
import { doorToDoorHours } from "@tripmate/travel/journey-times";
import { listed } from "@tripmate/travel/render/text";
import { sum } from "@tripmate/travel/sum";
import { LEAST_USEFUL_HOURS } from "./frame.ts";
import { sightsByStop } from "./overview.ts";
import type { Taste } from "./taste.ts";
import { stopNames, type Trip } from "./trip.ts";
import type { FilledDay } from "./visit.ts";
import { packingAdvice } from "./packing.ts";

const SPARE_SIGHTS = 3;
const TIPS = 6;
const WAKING_HOURS = 16;

function paceAdvice(trip: Trip, days: readonly FilledDay[]): string[] {
  const hasTimeIn = (name: string): boolean =>
    days.some(({ frame }) => frame.place.name === name && frame.room >= LEAST_USEFUL_HOURS);
  const passedThrough = stopNames(trip).filter((name) => !hasTimeIn(name));
  const hours = Math.round(sum(trip.legs.map(doorToDoorHours)));
  const advice = [];
  if (passedThrough.length > 0) {
    advice.push(`Travel leaves no time in ${listed(passedThrough)}: add a day or drop a stop.`);
  }
  if (hours > (trip.brief.days * WAKING_HOURS) / 3) {
    advice.push(
      `Travel takes about ${hours} hours of this trip: consider more days or fewer stops.`,
    );
  }
  return advice;
}

function partyAdvice({ limitedMobility, children }: Taste): string[] {
  if (!limitedMobility) return children ? ["Days in town are kept short for children."] : [];
  return [
    "Days in town are short and hikes are left out. " +
      "Ask each stay and sight about step-free access.",
  ];
}

function guideTips(trip: Trip): string[] {
  const stops = stopNames(trip);
  const perStop = Math.ceil(TIPS / stops.length);
  return (trip.findings.itinerary_agent?.places ?? [])
    .filter(({ place }) => stops.includes(place))
    .flatMap(({ place, tips }) => tips.slice(0, perStop).map((tip) => `${place}: ${tip}`));
}

function spareSights(trip: Trip, taste: Taste, days: readonly FilledDay[]): string[] {
  if (trip.brief.business) return [];
  return sightsByStop(trip, taste, days)
    .filter(({ spare }) => spare.length > 0)
    .map(
      ({ place, spare }) => `With more time in ${place}: ${listed(spare.slice(0, SPARE_SIGHTS))}.`,
    );
}

/** Entry rules change and depend on the passport, so none is ever stated. */
function entryAdvice({ stops, origin }: Brief): string[] {
  const places = stops.map(({ place }) => place);
  const abroad = places.filter(({ country }) => country !== origin?.country);
  const countries = [...new Set(abroad.map(({ country_name }) => country_name))];
  if (countries.length === 0) return [];
  return [
    `Before booking, check the official entry rules for your passport: ${listed(countries)}.`,
  ];
}

export function recommend(
  trip: Trip,
  taste: Taste,
  days: readonly FilledDay[],
  weather: readonly WeatherReport[],
): string[] {
  const packing = packingAdvice(weather);
  return [
    ...paceAdvice(trip, days),
    ...partyAdvice(taste),
    ...(packing ? [packing] : []),
    ...guideTips(trip),
    ...spareSights(trip, taste, days),
    ...entryAdvice(trip.brief),
  ];
}
