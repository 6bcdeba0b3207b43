import { startJsonService, type JsonReply, type JsonService } from "./json-service.ts";

const DAY_MS = 86_400_000;
const CITIES = [
  { name: "Porto", country_code: "PT", latitude: 41.15, longitude: -8.61 },
  { name: "Paris", country_code: "FR", latitude: 48.85, longitude: 2.35 },
  { name: "Paris", country_code: "US", latitude: 33.66, longitude: -95.56 },
  { name: "Tokyo", country_code: "JP", latitude: 35.69, longitude: 139.69 },
  { name: "Dubai", country_code: "AE", latitude: 25.08, longitude: 55.31 },
];

type Variables = Record<string, number | null>;

const FORECAST_DAY: Variables = {
  temperature_2m_max: 18.5,
  temperature_2m_min: 9.5,
  precipitation_sum: 2.4,
  precipitation_probability_max: 70,
  weather_code: 61,
};
const ARCHIVE_DAY: Variables = {
  temperature_2m_max: 15,
  temperature_2m_min: 6,
  precipitation_sum: 0,
  weather_code: 1,
};

const dateIn = (days: number): string =>
  new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);
const refusal = (reason: string): JsonReply => ({ status: 400, body: { error: true, reason } });

/**
 * Open-Meteo's geocoding, forecast and archive on one port. Point OPEN_METEO_URL at it.
 * `weatherOn` overrides a date's daily variables.
 */
export function startOpenMeteo(
  weatherOn: (date: string) => Variables = () => ({}),
): Promise<JsonService> {
  function daily(query: URLSearchParams, usual: Variables, from: string, to: string): JsonReply {
    const start = query.get("start_date") ?? dateIn(0);
    const end = query.get("end_date") ?? dateIn(6);
    if (start < from || end > to || end < start) {
      return refusal(`Parameter 'end_date' is out of allowed range from ${from} to ${to}`);
    }
    const variables = query.get("daily")?.split(",") ?? [];
    const unknown = variables.find((name) => !(name in usual));
    if (unknown) return refusal(`Invalid daily variable ${unknown}`);

    const time: string[] = [];
    for (let ms = Date.parse(start); ms <= Date.parse(end); ms += DAY_MS) {
      time.push(new Date(ms).toISOString().slice(0, 10));
    }
    const days = time.map((date) => ({ ...usual, ...weatherOn(date) }));
    const columns = variables.map((name) => [name, days.map((day) => day[name])] as const);
    return { body: { timezone: "GMT", daily: { time, ...Object.fromEntries(columns) } } };
  }

  return startJsonService(({ pathname, searchParams: query }) => {
    if (pathname === "/v1/search") return search(query);
    if (!query.has("latitude") || !query.has("longitude")) return refusal("Coordinates missing");
    if (pathname === "/v1/archive") return daily(query, ARCHIVE_DAY, "1940-01-01", dateIn(-5));
    if (pathname !== "/v1/forecast") return { ...refusal("Not Found"), status: 404 };
    if (!query.has("current")) return daily(query, FORECAST_DAY, dateIn(-92), dateIn(15));
    const current = { time: `${dateIn(0)}T12:00`, temperature_2m: 14.2, weather_code: 2 };
    return { body: { timezone: "GMT", current } };
  });
}

function search(query: URLSearchParams): JsonReply {
  const name = query.get("name")?.toLowerCase();
  const country = query.get("countryCode");
  const results = CITIES.filter(
    (city) => city.name.toLowerCase() === name && (!country || city.country_code === country),
  );
  return { body: { generationtime_ms: 0.1, ...(results.length > 0 && { results }) } };
}
