import type { WeatherReport } from "@tripmate/contracts";
import { monthName } from "@tripmate/travel/calendar";
import { fareUsd } from "@tripmate/travel/fares";
import { formatMoney, roundEstimate } from "@tripmate/travel/money";
import { sameName } from "@tripmate/travel/names";
import { counted, listed } from "@tripmate/travel/render/text";
import { rankSights, tasteOf } from "@tripmate/itinerary/taste";
import { stayListings } from "@tripmate/itinerary/trip";
import { packingAdvice } from "@tripmate/itinerary/packing";
import type { Answerer, Asked } from "./part.ts";

const SIGHTS_SHOWN = 8;
const ALL_OF_A_COUNTRY = 30;

/** The guide's entry for the place; for a country, that of its first destination. */
async function guideEntry({ place, tools }: Asked) {
  const input = { country: place.country, limit: ALL_OF_A_COUNTRY };
  const result = await tools.call("suggest_destinations", input);
  const entries = result.ok ? result.value.destinations : [];
  const named = entries.find(({ name }) => sameName(name, place.name));
  return named ?? (place.kind === "country" ? entries[0] : undefined);
}

async function townOf(asked: Asked): Promise<string> {
  const { place } = asked;
  return place.kind === "country" ? ((await guideEntry(asked))?.name ?? place.name) : place.name;
}

async function climate(asked: Asked, month: number | null): Promise<WeatherReport[]> {
  const where = { place: await townOf(asked), country: asked.place.country };
  const result = await asked.tools.call(
    "get_climate",
    month ? { ...where, months: [month] } : where,
  );
  return result.ok ? result.value.reports : [];
}

function describeWeather(reports: readonly WeatherReport[]): string {
  const highs = reports.flatMap(({ high_c }) => high_c ?? []).map(Math.round);
  const [first] = reports;
  if (!first || highs.length === 0) return "";
  const range = [...new Set([Math.min(...highs), Math.max(...highs)])].join(" to ");
  if (reports.some(({ kind }) => kind !== "typical")) {
    return `${first.place} reaches ${range} °C on the days reported below.`;
  }
  const months = [...new Set(reports.flatMap(({ month }) => month ?? []))];
  const when =
    months.length > 3 ? "over the year" : `in ${listed(months.map((m) => monthName(m)))}`;
  const period = months.length > 0 ? when : "on those dates";
  return `Days in ${first.place} typically reach ${range} °C ${period}.`;
}

export const weather: Answerer = async (asked) => {
  const { trip, place } = asked;
  const reported = trip.findings.weather_agent?.reports ?? [];
  const found = reported.filter((report) => report.place === place.name);
  const reports = found.length > 0 ? found : await climate(asked, trip.brief.month);
  if (reports.length === 0) return { gaps: [`No source has the weather for ${place.name}.`] };
  const text = [describeWeather(reports), packingAdvice(reports)].filter(Boolean).join(" ");
  return { text, weather: reports };
};

export const season: Answerer = async (asked) => {
  const [entry, reports] = await Promise.all([guideEntry(asked), climate(asked, null)]);
  if (!entry) return { gaps: [`The guide does not know the seasons of ${asked.place.name}.`] };
  const months = listed(entry.best_months.map((month) => monthName(month)));
  return {
    text: `The best months for ${entry.name} are ${months}.`,
    weather: reports,
    sources: [entry.source],
  };
};

export const sights: Answerer = async (asked) => {
  const town = await townOf(asked);
  const result = await asked.tools.call("get_sights", {
    place: town,
    country: asked.place.country,
  });
  if (!result.ok) return { gaps: [result.gap] };
  const best = rankSights(result.value.sights, tasteOf(asked.trip)).slice(0, SIGHTS_SHOWN);
  const { tips, gaps } = result.value;
  if (best.length === 0) return { gaps: [...gaps, `The guide has no sights for ${town}.`] };
  return {
    text: `In ${town}, start with ${listed(best.slice(0, 3).map(({ name }) => name))}.`,
    points: [...best.map(({ name, note }) => (note ? `${name}: ${note}` : name)), ...tips],
    sources: best.map(({ source }) => source),
    gaps,
  };
};

export const stays: Answerer = ({ trip, place }) => {
  const names = stayListings(trip, place.name).map(({ name }) => name);
  return names.length > 0 ? { text: `For a stay in ${place.name}, look at ${listed(names)}.` } : {};
};

export const flights: Answerer = ({ trip, place }) => {
  const leg = trip.legs.find(({ to }) => to === place.name);
  if (!leg) {
    const gateway = trip.findings.flight_agent?.gateways.find((g) => g.place === place.name);
    if (!gateway) return {};
    return {
      text: `${place.name} is served by ${gateway.airport.name} (${gateway.airport.iata}).`,
    };
  }
  const way = leg.mode === "flight" ? "by air" : "over land or by ferry";
  const journey = `${leg.from} to ${leg.to} takes about ${counted(leg.hours, "hour")} ${way}.`;
  const fare = formatMoney(roundEstimate(fareUsd(leg, "mid-range", 0)), "USD");
  const cost = leg.mode === "flight" ? ` Going by distance, allow about ${fare} each way.` : "";
  return { text: `${journey}${cost} TripMate has no timetables or live fares.` };
};
