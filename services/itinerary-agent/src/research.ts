import type { Brief, ItineraryFindings, Sight, Stop } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { addDays } from "@tripmate/travel/calendar";
import { distanceKm } from "@tripmate/travel/geo";
import { isDayTrip } from "@tripmate/itinerary/timetable/day";
import { mentions, sameName } from "@tripmate/travel/names";
import { rankSights, type Taste, tasteOf } from "@tripmate/itinerary/taste";
import type { Trip } from "@tripmate/itinerary/trip";
import {
  restaurantsToKeep,
  searchPlaces,
  withOfferedSights,
  withOpenTimes,
  type StopFindings,
} from "./venues.ts";

/** Enough for a stop to grow by a few days or change its emphasis in an amendment. */
const KEPT = { sightsPerDay: 4, spareSights: 10, sights: 48, tips: 3 };

function worthKeeping(
  sights: Sight[],
  stop: Stop,
  taste: Taste,
  planned: readonly string[],
): Sight[] {
  const distinct = sights.filter(
    (sight, index) => sights.findIndex(({ name }) => sameName(name, sight.name)) === index,
  );
  const count = Math.min(KEPT.sights, stop.days * KEPT.sightsPerDay + KEPT.spareSights);
  // Unwanted sights come last rather than go, since feedback may ask for them after all.
  const kept = [...new Set([...rankSights(distinct, taste), ...distinct])].slice(0, count);
  return distinct.filter((sight) => kept.includes(sight) || planned.includes(sight.name));
}

export async function lookUpHolidays(
  { start_date, days, stops }: Brief,
  tools: Tools<"get_holidays">,
): Promise<Pick<ItineraryFindings, "holidays" | "gaps">> {
  if (!start_date) return { holidays: [], gaps: [] };
  const end_date = addDays(start_date, Math.max(0, days - 1));
  const countries = new Map(stops.map(({ place }) => [place.country, place.country_name]));
  const found = await Promise.all(
    [...countries].map(async ([country, name]) => {
      const result = await tools.call("get_holidays", { country, start_date, end_date });
      if (!result.ok) return { holidays: [], gaps: [result.gap] };
      return {
        holidays: result.value.holidays.map((holiday) => ({ ...holiday, country })),
        gaps: result.value.known ? [] : [`The public holidays of ${name} are not known.`],
      };
    }),
  );
  return {
    holidays: found.flatMap(({ holidays }) => holidays),
    gaps: found.flatMap(({ gaps }) => gaps),
  };
}

const SAME_SIGHT_KM = 3;
const SAME_TOWN_KM = 15;

/** Two towns may each have an "Old Town", so the name is not enough. */
function isSameSight(a: Sight, b: Sight): boolean {
  if (a === b) return true;
  const isSamePlace = a.at && b.at && distanceKm(a.at, b.at) <= SAME_SIGHT_KM;
  return a.name === b.name && ((a.note !== null && a.note === b.note) || Boolean(isSamePlace));
}

/** Nobody makes a day trip to a town where the trip stays anyway. */
function leadsToAnotherStop(sight: Sight, from: Stop, { stops }: Brief): boolean {
  const { at } = sight;
  if (!at || !isDayTrip(sight) || distanceKm(at, from.place) <= SAME_TOWN_KM) return false;
  return stops.some((stop) => stop !== from && distanceKm(at, stop.place) <= SAME_TOWN_KM);
}

/** Stops that share sights, as two towns on one island do, divide them. */
function divided(places: StopFindings[]): StopFindings[] {
  const holds = ({ sights }: StopFindings, sight: Sight) =>
    sights.some((other) => isSameSight(other, sight));
  const homeOf = (sight: Sight, rank: number) => {
    const sharing = places.filter((place) => holds(place, sight));
    const named = sharing.find(({ place }) => mentions(`${sight.name} ${sight.area ?? ""}`, place));
    return named ?? sharing[rank % sharing.length];
  };
  const ranks = places.flatMap(({ sights }) => sights.map(({ name }) => name));
  return places.map((place) => ({
    ...place,
    sights: place.sights.filter((sight) => homeOf(sight, ranks.indexOf(sight.name)) === place),
  }));
}

/** `planned` are the sights and restaurants of the draft that is being revised, which are kept. */
export async function research(
  trip: Trip,
  tools: Tools<"get_sights" | "get_holidays" | "place_offers">,
  planned: readonly string[] = [],
): Promise<ItineraryFindings> {
  const taste = tasteOf(trip);
  const lookUpStop = async (stop: Stop) => {
    const { name: place, country, latitude, longitude } = stop.place;
    const [result, offered, eating] = await Promise.all([
      tools.call("get_sights", { place, country, near: { latitude, longitude } }),
      searchPlaces(stop, "sight", tools),
      searchPlaces(stop, "restaurant", tools),
    ]);
    const { tips, gaps, ...guide } = result.ok
      ? result.value
      : { sights: [], tips: [], gaps: [result.gap] };
    const restaurants = restaurantsToKeep(eating.offers, stop, trip, planned);
    const sights = withOfferedSights(guide.sights, offered.offers, stop).filter(
      (sight) => planned.includes(sight.name) || !leadsToAnotherStop(sight, stop, trip.brief),
    );
    const silent = sights.length === 0 && gaps.length === 0;
    return {
      place,
      sights: worthKeeping(sights, stop, taste, planned),
      ...(restaurants.length > 0 && { restaurants }),
      tips: tips.slice(0, KEPT.tips),
      gaps: [
        ...(silent ? [`The guide has no sights for ${place}.`] : gaps),
        ...offered.gaps,
        ...eating.gaps,
      ],
    };
  };
  const [places, calendar] = await Promise.all([
    Promise.all(trip.brief.stops.map(lookUpStop)),
    lookUpHolidays(trip.brief, tools),
  ]);
  return {
    places: await Promise.all(
      divided(places.map(({ gaps, ...place }) => place)).map((found) => withOpenTimes(found, trip)),
    ),
    holidays: calendar.holidays,
    gaps: [...new Set([...places.flatMap(({ gaps }) => gaps), ...calendar.gaps])],
  };
}
