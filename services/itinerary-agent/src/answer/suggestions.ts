import { monthName } from "@tripmate/travel/calendar";
import { tagsIn } from "@tripmate/travel/interests";
import { counted, listed } from "@tripmate/travel/render/text";
import { worldAreaNamed } from "@tripmate/reading/places/world-areas";
import { tasteOf } from "@tripmate/itinerary/taste";
import type { Trip } from "@tripmate/itinerary/trip";
import type { AnswerTools, Part } from "./part.ts";

const SHOWN = 5;
const MOST_INTERESTS = 20;
const WHOLE_GUIDE = 100;
const NEXT_STEP = "Name one, and where you start from, for a full plan with its costs.";
const COUNTRY_NAMES = new Intl.DisplayNames("en", { type: "region" });

const countryName = (code: string): string => COUNTRY_NAMES.of(code) ?? code;

/** Places that suit the month and the interests, within the part of the world that is named. */
export async function suggestions(trip: Trip, tools: AnswerTools): Promise<Part> {
  const { month, origin } = trip.brief;
  const liked = new Set([...tasteOf(trip).liked, ...tagsIn(trip.query)]);
  const interests = [...liked].slice(0, MOST_INTERESTS);
  const input = { interests, limit: WHOLE_GUIDE, ...(month ? { month } : {}) };
  const result = await tools.call("suggest_destinations", input);
  if (!result.ok) return { gaps: [result.gap] };

  const areas = trip.requested.flatMap((name) => worldAreaNamed(name) ?? []);
  const countries = areas.flatMap((area) => area.countries);
  const found = result.value.destinations
    .filter(({ country }) => areas.length === 0 || countries.includes(country))
    .filter(({ name }) => name !== origin?.name)
    .slice(0, SHOWN);
  // Where the guide knows few places, the area's other countries fill the list.
  const others = countries.filter((code) => !found.some(({ country }) => country === code));
  const names = [...found.map(({ name }) => name), ...others.map(countryName)].slice(0, SHOWN);
  if (names.length === 0) return {};

  const where = areas.length > 0 ? ` (${listed(areas.map(({ name }) => name))})` : "";
  const purpose = interests.length > 0 ? ` for ${listed(interests)}` : "";
  const when = month ? ` in ${monthName(month)}` : "";
  return {
    text: `Some places to consider${purpose}${when}${where}: ${listed(names)}. ${NEXT_STEP}`,
    points: found.map(({ name, country, why, ideal_days }) => {
      const fullName = [...new Set([name, countryName(country)])].join(", ");
      return `${fullName}: ${why} Allow ${counted(ideal_days, "day")}.`;
    }),
    sources: found.map(({ source }) => source),
  };
}
