import type { Source } from "@tripmate/contracts";
import { z } from "zod";
import type { Conditions } from "./provider.ts";
import { dateAt, roundToTenth, withChanceOfRain } from "./readings.ts";

const CREDIT: Source = {
  kind: "live",
  name: "Weather data provided by OpenWeather",
  url: "https://openweathermap.org/",
};
/** Of a day's eight steps. Fewer, at either end of the forecast, would miss its high or low. */
const FEWEST_STEPS = 6;
/** The latest time, in seconds, that still has a four-digit year in every time zone. */
const LATEST_TIME = 253_402_000_000;

const Time = z.number().min(0).max(LATEST_TIME);
const UtcOffset = z.number().min(-86_400).max(86_400);
const Condition = z.object({ description: z.string() });
const Fall = z.object({ "3h": z.number().default(0) }).default({ "3h": 0 });
const Observation = z.object({
  dt: Time,
  main: z.object({ temp: z.number() }),
  weather: z.tuple([Condition], Condition),
});
const Step = Observation.extend({ rain: Fall, snow: Fall, pop: z.number().default(0) });
type Step = z.output<typeof Step>;

const localDate = (seconds: number, offset: number): string => dateAt((seconds + offset) * 1000);
const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const descriptionOf = (step: Step): string => step.weather[0].description;
const fallOf = (step: Step): number => step.rain["3h"] + step.snow["3h"];

export const Places = z.array(z.object({ lat: z.number(), lon: z.number() }));

export const Current = Observation.extend({ timezone: UtcOffset }).transform(
  ({ dt, timezone, main, weather }): Conditions => ({
    kind: "current",
    date: localDate(dt, timezone),
    summary: sentence(weather[0].description),
    high_c: roundToTenth(main.temp),
    low_c: roundToTenth(main.temp),
    rain_mm: null,
    source: CREDIT,
  }),
);

/** Gathers the three-hour steps into the place's own days. */
export const Forecast = z
  .object({ list: z.array(Step), city: z.object({ timezone: UtcOffset }) })
  .transform(({ list, city }) => {
    const dateOf = (step: Step): string => localDate(step.dt, city.timezone);
    return [...new Set(list.map(dateOf))].flatMap((date) => {
      const steps = list.filter((step) => dateOf(step) === date);
      return steps.length >= FEWEST_STEPS ? [dayOf(date, steps)] : [];
    });
  });

/** The wettest step describes the day, or on a dry day the commonest. */
function tellingStep(steps: Step[]): Step {
  const timesSeen = (step: Step): number =>
    steps.filter((other) => descriptionOf(other) === descriptionOf(step)).length;
  const leadOver = (a: Step, b: Step): number =>
    fallOf(a) - fallOf(b) || timesSeen(a) - timesSeen(b);
  return steps.reduce((best, step) => (leadOver(step, best) > 0 ? step : best));
}

function dayOf(date: string, steps: Step[]): Conditions {
  const temperatures = steps.map((step) => step.main.temp);
  const chance = Math.round(100 * Math.max(...steps.map((step) => step.pop)));
  return {
    kind: "forecast",
    date,
    summary: withChanceOfRain(sentence(descriptionOf(tellingStep(steps))), chance),
    high_c: roundToTenth(Math.max(...temperatures)),
    low_c: roundToTenth(Math.min(...temperatures)),
    rain_mm: roundToTenth(steps.reduce((sum, step) => sum + fallOf(step), 0)),
    source: CREDIT,
  };
}
