import type { Brief, Place, TripState } from "@tripmate/contracts";
import { priceTrip } from "@tripmate/understanding/brief/prices";
import { bareTrip } from "@tripmate/itinerary/trip";
import { distanceKm } from "@tripmate/travel/geo";
import { tagsIn } from "@tripmate/travel/interests";
import { allOf } from "@tripmate/travel/requirements";
import { lookUpPlaces, toPlace } from "@tripmate/reading/places/atlas";
import { worldAreaNamed } from "@tripmate/reading/places/world-areas";
import type { SupervisorInput } from "./input.ts";

const OFFERED = 4;
const CONSIDERED = 40;
const WHOLE_GUIDE = 100;
const SAME_PLACE_KM = 150;
const WARM_HIGH_C = 22;
const WANTS_WARMTH = /\b(?:warm|hot|sun(?:ny|shine)?|tropical|beach(?:es)?)\b/i;

type DestinationTools = SupervisorInput["tools"];

async function isWarm(
  place: Place,
  month: number | null,
  tools: DestinationTools,
): Promise<boolean> {
  const where = { place: place.name, country: place.country };
  const climate = await tools.call("get_climate", month ? { ...where, months: [month] } : where);
  return (
    climate.ok &&
    climate.value.reports.length > 0 &&
    climate.value.reports.every(({ high_c }) => (high_c ?? 0) >= WARM_HIGH_C)
  );
}

async function isAffordable(
  place: Place,
  brief: Brief,
  today: string,
  tools: DestinationTools,
): Promise<boolean> {
  const { days } = brief;
  const trip = {
    ...brief,
    stops: [{ place, destination: place.name, first_day: 1, days, nights: days - 1 }],
  };
  return (await priceTrip(bareTrip(trip, today), tools)).feasible !== false;
}

/** The guide's places that suit the month, the interests, the part of the world and the budget. */
export async function likelyDestinations(
  brief: Brief,
  { query, today, policy }: TripState["request"],
  tools: DestinationTools,
): Promise<string[]> {
  const { month, origin, requirements } = brief;
  const wantsWarmth = WANTS_WARMTH.test(query ?? "");
  const interests = [
    ...new Set([
      ...allOf(requirements, "interest").flatMap(({ name }) => tagsIn(name)),
      ...(wantsWarmth ? ["beach"] : []),
    ]),
  ];
  const suggested = await tools.call("suggest_destinations", {
    interests: interests.slice(0, 20),
    limit: WHOLE_GUIDE,
    ...(month && { month }),
  });
  const countries = allOf(requirements, "stop").flatMap(
    ({ name }) => worldAreaNamed(name)?.countries ?? [],
  );
  const unwanted = [origin?.name, ...brief.wishes.avoid];
  const entries = (suggested.ok ? suggested.value.destinations : [])
    .filter(({ country }) => !policy?.blocked_countries?.includes(country))
    .filter(
      ({ name, country }) =>
        !unwanted.includes(name) && (countries.length === 0 || countries.includes(country)),
    )
    .slice(0, CONSIDERED);
  const atlas = await lookUpPlaces(
    tools,
    entries.map(({ name }) => name),
  );

  const offered: string[] = [];
  for (const entry of entries) {
    const [match] = atlas.get(entry.name)?.matches ?? [];
    if (
      !match ||
      distanceKm(match, entry) > SAME_PLACE_KM ||
      unwanted.includes(match.country_name)
    ) {
      continue;
    }
    const place = toPlace(match);
    if (wantsWarmth && !(await isWarm(place, month, tools))) continue;
    if (brief.budget_limit === null || (await isAffordable(place, brief, today, tools))) {
      offered.push(place.name);
    }
    if (offered.length === OFFERED) break;
  }
  return offered;
}
