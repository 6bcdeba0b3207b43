import type { Brief } from "@tripmate/contracts";
import { addDays, formatDate, monthName } from "@tripmate/travel/calendar";
import { unspacedKey } from "@tripmate/travel/names";
import { counted, listed } from "@tripmate/travel/render/text";
import { rankSights, type Taste } from "./taste.ts";
import { destinationsOf, sightsAt, type Trip } from "./trip.ts";
import type { FilledDay } from "./visit.ts";

const HIGHLIGHTS = 4;

export function titleOf(brief: Brief): string {
  const { days, business } = brief;
  const where = destinationsOf(brief);
  return business ? `${days}-day business trip to ${where}` : `${counted(days, "day")} in ${where}`;
}

function whenOf({ start_date, days, month }: Brief): string {
  if (!start_date) return month === null ? "" : `, in ${monthName(month)}`;
  if (days === 1) return `, on ${formatDate(start_date)}`;
  return `, ${formatDate(start_date)} to ${formatDate(addDays(start_date, days - 1))}`;
}

/** Each stop's best sights, split into those that the days hold and those that they do not. */
export function sightsByStop(trip: Trip, taste: Taste, days: readonly FilledDay[]) {
  const planned = new Set(
    days.flatMap(({ visits }) => visits.map(({ name }) => unspacedKey(name))),
  );
  return trip.brief.stops.map(({ place: { name: place } }) => {
    const names = rankSights(sightsAt(trip, place), taste).map(({ name }) => name);
    const seen = names.filter((name) => planned.has(unspacedKey(name)));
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
