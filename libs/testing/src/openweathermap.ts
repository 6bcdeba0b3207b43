import { startJsonService, type JsonService } from "./json-service.ts";

const STEP_SECONDS = 3 * 3600;
const STEPS = 40;
const KELVIN = 273.15;

/** OpenWeatherMap for the holder of `key`, with Porto as its only city. Set OPENWEATHER_URL. */
export function startOpenWeatherMap(key: string): Promise<JsonService> {
  return startJsonService(({ pathname, searchParams: query }) => {
    if (query.get("appid") !== key) {
      return { status: 401, body: { cod: 401, message: "Invalid API key." } };
    }
    const now = Math.floor(Date.now() / 1000);
    const observe = (dt: number, celsius: number) => ({
      dt,
      main: { temp: query.get("units") === "metric" ? celsius : celsius + KELVIN },
      weather: [{ id: 801, main: "Clouds", description: "few clouds" }],
    });

    switch (pathname) {
      case "/geo/1.0/direct": {
        const isPorto = query.get("q")?.toLowerCase().startsWith("porto");
        return { body: isPorto ? [{ name: "Porto", lat: 41.15, lon: -8.61, country: "PT" }] : [] };
      }
      case "/data/2.5/weather":
        return { body: { ...observe(now, 21), timezone: 0, cod: 200 } };
      case "/data/2.5/forecast": {
        const first = Math.ceil(now / STEP_SECONDS);
        const list = Array.from({ length: STEPS }, (_, step) => ({
          // Each day warms by a degree a step, from 10 °C at midnight.
          ...observe((first + step) * STEP_SECONDS, 10 + ((first + step) % 8)),
          pop: 0,
        }));
        return { body: { cod: "200", cnt: STEPS, list, city: { timezone: 0 } } };
      }
      default:
        return { status: 404, body: { cod: "404", message: "Internal error" } };
    }
  });
}
