import type { Coordinates } from "@tripmate/contracts";
import { createSource } from "@tripmate/mcp-host";
import { readSettings, setting, SettingError, type Env } from "@tripmate/platform/settings";
import { addDays } from "@tripmate/travel/calendar";
import { z } from "zod";
import { Current, Forecast, Places } from "./openweather-replies.ts";
import { unknownPlace, type DailySource, type Provider } from "./provider.ts";

const NAME = "OpenWeatherMap";
const HORIZON_DAYS = 5;

const Settings = z.object({
  OPENWEATHER_API_KEY: z.string().optional(),
  OPENWEATHER_URL: setting.httpUrl.optional(),
});

/** Undefined when no key is set. */
export function createOpenWeather(env: Env): Provider | undefined {
  const { OPENWEATHER_API_KEY: appid, OPENWEATHER_URL: url } = readSettings(Settings, env);
  if (appid === undefined) {
    if (url === undefined) return undefined;
    throw new SettingError("OPENWEATHER_API_KEY", "must be set when OPENWEATHER_URL is");
  }
  const api = createSource({ name: NAME, env, url, defaultUrl: "https://api.openweathermap.org" });
  // Without `units` the temperatures come in kelvin.
  const where = (at: Coordinates) => ({
    lat: at.latitude,
    lon: at.longitude,
    units: "metric",
    appid,
  });

  const forecast: DailySource = async ({ at, dates, today }, signal) => {
    const covered = dates.some((date) => date >= today && date <= addDays(today, HORIZON_DAYS));
    if (!covered) return { ok: true, data: [] };
    return api.get({ path: "/data/2.5/forecast", query: where(at), schema: Forecast, signal });
  };

  return {
    daily: [forecast],

    name: NAME,

    async locate(city, country, signal) {
      const reply = await api.get({
        path: "/geo/1.0/direct",
        query: { q: country ? `${city},${country}` : city, limit: 1, appid },
        schema: Places,
        signal,
      });
      if (!reply.ok) return reply;
      const [found] = reply.data;
      if (!found) return unknownPlace(NAME, city);
      return { ok: true, data: { latitude: found.lat, longitude: found.lon } };
    },

    current: (at, signal) =>
      api.get({ path: "/data/2.5/weather", query: where(at), schema: Current, signal }),
  };
}
