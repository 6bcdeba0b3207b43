import type { Coordinates, ToolInput, ToolOutput, WEATHER_TOOLS } from "@tripmate/contracts";
import type { Handlers } from "@tripmate/mcp-host";
import type { Env } from "@tripmate/platform";
import { addDays, daysBetween } from "@tripmate/travel/calendar";
import { createOpenMeteo } from "./open-meteo.ts";
import { createOpenWeather } from "./openweather.ts";
import { gapAfter, type Answer, type Conditions, type Provider } from "./provider.ts";
import { dateAt } from "./readings.ts";

const DEFAULT_DAYS = 7;
const MOST_DAYS = 366;

type Request = ToolInput<"get_forecast">;

/** The weather tools. Each provider is asked for what those before it could not give. */
export function createWeatherHandlers(env: Env): Handlers<typeof WEATHER_TOOLS> {
  const providers = [createOpenWeather(env) ?? [], createOpenMeteo(env)].flat();

  async function firstAnswer<Data>(
    gaps: Set<string>,
    ask: (provider: Provider) => Promise<Answer<Data>>,
  ): Promise<Data | undefined> {
    for (const provider of providers) {
      const answer = await ask(provider);
      if (answer.ok) return answer.data;
      gaps.add(gapAfter(answer, provider));
    }
    return undefined;
  }

  async function locate(
    { city, country, latitude, longitude }: Request,
    gaps: Set<string>,
    signal: AbortSignal,
  ): Promise<Coordinates | undefined> {
    if (latitude !== undefined && longitude !== undefined) return { latitude, longitude };
    return firstAnswer(gaps, (provider) => provider.locate(city.trim(), country, signal));
  }

  return {
    async get_current_weather(request, signal) {
      const gaps = new Set<string>();
      const at = await locate(request, gaps, signal);
      const now = at && (await firstAnswer(gaps, (provider) => provider.current(at, signal)));
      return resultOf(request, now ? [now] : [], gaps);
    },

    async get_forecast(request, signal) {
      const today = dateAt(Date.now());
      const wanted = datesOf(request, today);
      const gaps = new Set<string>();
      const at = await locate(request, gaps, signal);
      if (!at) return resultOf(request, [], gaps);

      const byDate = new Map<string | null, Conditions>();
      const sources = providers.flatMap((provider) =>
        provider.daily.map((daily) => ({ provider, daily })),
      );
      for (const { provider, daily } of sources) {
        const dates = wanted.filter((date) => !byDate.has(date));
        const answer = await daily({ at, dates, today }, signal);
        if (!answer.ok) gaps.add(gapAfter(answer, provider));
        for (const day of answer.ok ? answer.data : []) {
          if (!byDate.has(day.date)) byDate.set(day.date, day);
        }
      }
      const readings = wanted.flatMap((date) => byDate.get(date) ?? []);
      if (readings.length < wanted.length && gaps.size === 0) {
        gaps.add(`Open-Meteo has no weather for some of the dates in ${request.city}.`);
      }
      return resultOf(request, readings, gaps);
    },
  };
}

function datesOf({ start_date, end_date }: Request, today: string): string[] {
  const first = start_date ?? today;
  const length = end_date ? daysBetween(first, end_date) + 1 : DEFAULT_DAYS;
  if (length < 1) throw new Error(`end_date is before ${start_date ? "start_date" : "today"}.`);
  if (length > MOST_DAYS) throw new Error(`Ask for at most ${MOST_DAYS} days at a time.`);
  return Array.from({ length }, (_, day) => addDays(first, day));
}

function resultOf(
  { city }: Request,
  readings: Conditions[],
  gaps: Set<string>,
): ToolOutput<"get_forecast"> {
  const reports = readings.map((reading) => ({ place: city, month: null, ...reading }));
  return { reports, gaps: [...gaps] };
}
