import type { Brief, Place, WeatherReport } from "@tripmate/contracts";
import { addDays, formatDate, monthName } from "@tripmate/travel/calendar";
import { doorToDoorHours } from "@tripmate/travel/legs";
import { sameName } from "@tripmate/travel/names";
import { counted, listed } from "@tripmate/travel/render/text";
import { sum } from "@tripmate/travel/sum";
import { rankSights, type Taste } from "./taste.ts";
import { sightsAt, type Trip } from "./trip.ts";
import type { FilledDay } from "./visit.ts";
import { packingAdvice } from "./weather.ts";

const HIGHLIGHTS = 4;
const SPARE_SIGHTS = 3;
const TIPS = 6;
const LEAST_HOURS = 2;
const WAKING_HOURS = 16;

export function titleOf({ stops, days, business }: Brief): string {
  const where = listed([...new Set(stops.map(({ destination }) => destination))]);
  return business ? `${days}-day business trip to ${where}` : `${counted(days, "day")} in ${where}`;
}

function whenOf({ start_date, days, month }: Brief): string {
  if (!start_date) return month === null ? "" : `, in ${monthName(month)}`;
  if (days === 1) return `, on ${formatDate(start_date)}`;
  return `, ${formatDate(start_date)} to ${formatDate(addDays(start_date, days - 1))}`;
}

/** Each stop's best sights, split into those that the days hold and those that they do not. */
function sightsByStop(trip: Trip, taste: Taste, days: readonly FilledDay[]) {
  const planned = days.flatMap(({ visits }) => visits);
  return trip.brief.stops.map(({ place: { name: place } }) => {
    const names = rankSights(sightsAt(trip, place), taste).map(({ name }) => name);
    const seen = names.filter((name) => planned.some((visit) => sameName(visit.name, name)));
    return { place, seen, spare: names.filter((name) => !seen.includes(name)) };
  });
}

export function describeTrip(trip: Trip, taste: Taste, days: readonly FilledDay[]): string {
  const { brief } = trip;
  const { stops, origin, business } = brief;
  const route = stops.map((stop) => `${counted(stop.days, "day")} in ${stop.place.name}`);
  const party = `${counted(brief.travellers, "traveller")}${origin ? ` from ${origin.name}` : ""}`;
  const opening = `${listed(route)} for ${party}${whenOf(brief)}.`;
  if (business) return `${opening} The days are kept for work.`;

  const perStop = Math.ceil(HIGHLIGHTS / stops.length);
  const best = sightsByStop(trip, taste, days).flatMap(({ seen }) => seen.slice(0, perStop));
  if (best.length === 0) return `${opening} No sights are planned, so the days are left free.`;
  const tags = days.flatMap(({ visits }) => visits.flatMap((visit) => visit.tags));
  const served = taste.liked.filter((tag) => tags.includes(tag));
  const leaning = served.length > 0 ? ` The choice leans towards ${listed(served)}.` : "";
  return `${opening} It takes in ${listed([...new Set(best)].slice(0, HIGHLIGHTS + 1))}.${leaning}`;
}

/** Entry rules change and depend on the passport, so none is ever stated. */
export function entryAdvice(places: readonly Place[], origin: Place | null): string[] {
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
  const { brief, findings, legs } = trip;
  const places = brief.stops.map(({ place }) => place);
  const travelHours = Math.round(sum(legs.map(doorToDoorHours)));
  const tips = (findings.itinerary_agent?.places ?? [])
    .filter(({ place }) => places.some(({ name }) => name === place))
    .flatMap(({ place, tips: all }) =>
      all.slice(0, Math.ceil(TIPS / places.length)).map((tip) => `${place}: ${tip}`),
    );
  const spare = sightsByStop(trip, taste, days)
    .filter((stop) => stop.spare.length > 0 && !brief.business)
    .map(
      (stop) => `With more time in ${stop.place}: ${listed(stop.spare.slice(0, SPARE_SIGHTS))}.`,
    );

  const passedThrough = places
    .map(({ name }) => name)
    .filter((name) =>
      days.every(({ slot }) => slot.place.name !== name || slot.room < LEAST_HOURS),
    );
  const advice = [
    passedThrough.length > 0 &&
      `Travel leaves no time in ${listed(passedThrough)}: add a day or drop a stop.`,
    travelHours > (brief.days * WAKING_HOURS) / 3 &&
      `Travel takes about ${travelHours} hours of this trip: consider more days or fewer stops.`,

    taste.limitedMobility &&
      "Days in town are short and hikes are left out. Ask each stay and sight about step-free access.",
    taste.children && !taste.limitedMobility && "Days in town are kept short for children.",
    packingAdvice(weather),
  ];
  const given = advice.filter((line) => typeof line === "string");
  return [...given, ...tips, ...spare, ...entryAdvice(places, brief.origin)];
}
