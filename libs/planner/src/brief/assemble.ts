import { TRIP_LIMITS, type Brief, type Stop, type Wishes } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { addDays, monthName, monthOf } from "@tripmate/travel/calendar";
import { hasPhrase } from "@tripmate/travel/parse/text";
import type { PriceTools } from "../compose/prices.ts";
import { assume } from "../reading/assumptions.ts";
import type { Reading } from "../reading/reading.ts";
import { isBusiness } from "../reading/tastes.ts";
import { worldAreaNamed } from "../reading/world-areas.ts";
import { settleMoney } from "./money.ts";
import { settleOrigin } from "./origin.ts";
import { straighten } from "./route.ts";
import { shareDays } from "./share-days.ts";
import { settleStyle } from "./style.ts";
import type { Visit } from "./visits.ts";

/** What is settled before the brief is put together. */
export interface Outline extends Pick<Brief, "kind" | "days" | "travellers"> {
  visits: readonly Visit[];
}

const listOf = (visits: readonly Visit[]) => visits.map(({ place }) => place.name).join(", ");

/** Gives a new stay the stop in its name, or the first. One at a dropped stop is forgotten. */
function placeStays(wishes: Wishes, stops: readonly Stop[]): Wishes {
  const stays = wishes.stays.flatMap(({ place, name }) => {
    const stop = place
      ? stops.find((other) => other.place.name === place)
      : (stops.find((other) => hasPhrase(name, other.place.name)) ?? stops[0]);
    return stop ? [{ place: stop.place.name, name }] : [];
  });
  return { ...wishes, stays };
}

function whyLeftOut(name: string): string {
  if (worldAreaNamed(name)) return `${name} spans several countries. Name the ones to visit.`;
  const advice = "Check the spelling, or name a town near it.";
  return `The atlas has no place called "${name}", so it is left out. ${advice}`;
}

function gapsIn({ origin, destinations }: Reading, unvisited: readonly Visit[]): string[] {
  const unknown = destinations.filter(({ place }) => !place);
  return [
    ...(origin && !origin.place
      ? [`The atlas has no place called "${origin.name}", so travel from it is left out.`]
      : []),
    ...unknown.map(({ name }) => whyLeftOut(name)),
    ...(unvisited.length > 0
      ? [`Each stop needs a day, which leaves none for ${listOf(unvisited)}.`]
      : []),
  ];
}

function blanksIn(
  reading: Reading,
  brief: Pick<Brief, "days" | "travellers" | "start_date" | "month">,
): string[] {
  const { days, travellers, start_date, month } = brief;
  const undated = month
    ? `no day in ${monthName(month)} is given, so the days carry no dates.`
    : "none are given, so the days carry no dates.";
  const people = travellers === 1 ? "one traveller" : `${travellers} travellers`;
  return [
    ...assume(
      "Origin",
      reading.origin ? null : "none is given, so the journey there and back is left out.",
    ),
    ...assume("Dates", start_date ? null : undated),
    ...assume("Length", reading.days ? null : `none is given, so ${days} days are planned.`),
    ...assume(
      "Party",
      reading.travellers ? null : `its size is not given, so the plan is for ${people}.`,
    ),
  ];
}

/** Orders the visits, shares the days out and fills each blank, saying so. */
export async function assembleBrief(
  reading: Reading,
  outline: Outline,
  tools: PriceTools & Tools<"list_cities">,
): Promise<Brief> {
  const { kind, days, travellers, visits } = outline;
  const room = Math.min(days, TRIP_LIMITS.destinations);
  const route = straighten(visits.slice(0, room));
  const stops = shareDays(route.stops, days);
  const start_date =
    reading.start_date ?? (reading.end_date && addDays(reading.end_date, 1 - days));
  const timing = {
    days,
    travellers,
    start_date,
    month: start_date ? monthOf(start_date) : reading.month,
  };
  const money = settleMoney(reading, timing);
  const business = isBusiness(reading.purpose);
  const style = await settleStyle(reading, { ...money, travellers, business, stops }, tools);
  const places = stops.map(({ place }) => place);
  const origin = await settleOrigin(reading.origin?.place ?? null, places, tools);

  const reordered =
    route.savedKm > 0
      ? `the order is changed to ${listOf(route.stops)}, which saves about ${route.savedKm} km.`
      : null;
  const planning = [
    ...assume("Route", reordered),
    ...origin.assumptions,
    ...blanksIn(reading, timing),
    ...style.assumptions,
  ];
  return {
    kind,
    language: reading.language,
    origin: origin.place,
    stops,
    ...timing,
    style: style.style,
    business,
    currency: money.currency,
    budget_limit: money.budget_limit,
    ...(money.nightly_limit && { nightly_limit: money.nightly_limit }),
    wishes: placeStays(reading.wishes, stops),
    assumptions: [
      ...new Set([
        ...reading.assumptions,
        ...money.assumptions,
        ...(kind === "itinerary" ? planning : []),
      ]),
    ],
    gaps: gapsIn(reading, kind === "itinerary" ? visits.slice(room) : []),
  };
}
