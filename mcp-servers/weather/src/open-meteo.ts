import type { Coordinates, Source } from "@tripmate/contracts";
import { createSource, type JsonSource } from "@tripmate/mcp-host";
import { readSettings, setting, type Env } from "@tripmate/platform/settings";
import { addDays } from "@tripmate/travel/calendar";
import { z } from "zod";
import { Current, Days, Geocoding, type Day } from "./open-meteo-replies.ts";
import { unknownPlace, type DailySource, type Provider, type Conditions } from "./provider.ts";
import { withChanceOfRain } from "./readings.ts";
import { typicalWeather } from "./typical.ts";
import { describeCode } from "./weather-codes.ts";

const NAME = "Open-Meteo";
const CREDIT: Source = {
  kind: "live",
  name: "Weather data by Open-Meteo.com",
  url: "https://open-meteo.com/",
};
/** Counted from today in UTC. A range that goes further is refused whole. */
const HORIZON_DAYS = 15;
const MEASURED = "temperature_2m_max,temperature_2m_min,precipitation_sum";
const FORECAST = `${MEASURED},precipitation_probability_max,weather_code`;

const Settings = z.object({
  OPEN_METEO_API_KEY: z.string().optional(),
  OPEN_METEO_URL: setting.httpUrl.optional(),
  OPEN_METEO_ARCHIVE_URL: setting.httpUrl.optional(),
  OPEN_METEO_GEOCODING_URL: setting.httpUrl.optional(),
});

/** The public service has a host for each API. OPEN_METEO_URL alone stands for all three. */
function connect(env: Env, settings: z.infer<typeof Settings>) {
  const keyed = settings.OPEN_METEO_API_KEY !== undefined;
  const open = (host: string, url: string | undefined): JsonSource =>
    createSource({
      name: NAME,
      env,
      url,
      defaultUrl: `https://${keyed ? "customer-" : ""}${host}.open-meteo.com`,
      // The free service runs one request at a time for each client.
      serial: !keyed,
    });
  const forecast = open("api", settings.OPEN_METEO_URL);
  const other = (host: string, url: string | undefined): JsonSource =>
    url === undefined && settings.OPEN_METEO_URL !== undefined ? forecast : open(host, url);
  return {
    forecast,
    archive: other("archive-api", settings.OPEN_METEO_ARCHIVE_URL),
    geocoding: other("geocoding-api", settings.OPEN_METEO_GEOCODING_URL),
  };
}

function forecastOf(day: Day): Conditions {
  return {
    kind: "forecast",
    date: day.date,
    summary: withChanceOfRain(describeCode(day.code), day.chance),
    high_c: day.high,
    low_c: day.low,
    rain_mm: day.rain,
    source: CREDIT,
  };
}

export function createOpenMeteo(env: Env): Provider {
  const settings = readSettings(Settings, env);
  const hosts = connect(env, settings);
  const apikey = settings.OPEN_METEO_API_KEY;
  const where = (at: Coordinates) => ({ ...at, timezone: "auto", apikey });

  const forecast: DailySource = async ({ at, dates, today }, signal) => {
    // West of Greenwich it can still be yesterday.
    const covered = dates.filter(
      (date) => date >= addDays(today, -1) && date <= addDays(today, HORIZON_DAYS),
    );
    if (covered.length === 0) return { ok: true, data: [] };
    return hosts.forecast.get({
      path: "/v1/forecast",
      query: { ...where(at), daily: FORECAST, start_date: covered[0], end_date: covered.at(-1) },
      schema: Days.transform((days) => days.map(forecastOf)),
      signal,
    });
  };

  const typical = typicalWeather(CREDIT, (at, range, signal) =>
    hosts.archive.get({
      path: "/v1/archive",
      query: { ...where(at), daily: MEASURED, ...range },
      schema: Days,
      signal,
    }),
  );

  return {
    daily: [forecast, typical],

    name: NAME,

    async locate(city, country, signal) {
      const reply = await hosts.geocoding.get({
        path: "/v1/search",
        query: { name: city, count: 10, language: "en", countryCode: country, apikey },
        schema: Geocoding,
        signal,
      });
      if (!reply.ok) return reply;
      const found = reply.data.results.find((place) => !country || place.country_code === country);
      if (!found) return unknownPlace(NAME, city);
      return { ok: true, data: { latitude: found.latitude, longitude: found.longitude } };
    },

    current: (at, signal) =>
      hosts.forecast.get({
        path: "/v1/forecast",
        query: { ...where(at), current: "temperature_2m,weather_code" },
        schema: Current.transform(({ current }): Conditions => ({
          kind: "current",
          date: current.time,
          summary: describeCode(current.weather_code),
          high_c: current.temperature_2m,
          low_c: current.temperature_2m,
          rain_mm: null,
          source: CREDIT,
        })),
        signal,
      }),
  };
}
