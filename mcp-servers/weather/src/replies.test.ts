import { addDays } from "@tripmate/travel/calendar";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Days } from "./open-meteo-replies.ts";
import { Forecast } from "./openweather-replies.ts";

const MIDNIGHT = Date.parse("2027-03-01") / 1000;
const step = (index, temp, description = "clear sky", rest = {}) => ({
  dt: MIDNIGHT + index * 3 * 3600,
  main: { temp },
  weather: [{ description }],
  ...rest,
});

it("keeps each of Open-Meteo's values with its date, whatever is null or cut short", () => {
  const column = fc.array(fc.option(fc.integer({ min: -40, max: 50 })), { maxLength: 8 });
  const time = Array.from({ length: 8 }, (_, day) => addDays("2027-03-01", day));
  const property = fc.property(column, column, (highs, lows) => {
    const daily = { time, temperature_2m_max: highs, temperature_2m_min: lows };
    const days = Days.parse({ daily });
    for (const [row, date] of time.entries()) {
      const day = days.find((found) => found.date === date);
      const isWhole = Number.isInteger(highs[row]) && Number.isInteger(lows[row]);
      expect(day && [day.high, day.low]).toEqual(isWhole ? [highs[row], lows[row]] : undefined);
    }
  });
  fc.assert(property, { seed: 1 });
});

it("gathers OpenWeatherMap's steps into days by the place's own clock", () => {
  const list = Array.from({ length: 16 }, (_, index) => step(index, index));
  // Nine hours ahead, 2 March runs from the sixth step to the thirteenth.
  expect(Forecast.parse({ list, city: { timezone: 9 * 3600 } })).toMatchObject([
    { date: "2027-03-02", low_c: 5, high_c: 12 },
  ]);
});

it("describes a day by its wettest step and adds rain to snow", () => {
  const list = Array.from({ length: 8 }, (_, index) => step(index, 1));
  list[2] = step(2, 1, "light rain", { rain: { "3h": 0.4 }, pop: 0.3 });
  list[5] = step(5, 1, "snow", { snow: { "3h": 2.2 }, pop: 0.85 });
  expect(Forecast.parse({ list, city: { timezone: 0 } })).toMatchObject([
    { summary: "Snow, 85% chance of precipitation", rain_mm: 2.6 },
  ]);
});

it("finds four or five days in OpenWeatherMap's forty steps, in any time zone", () => {
  const temperatures = fc.array(fc.integer({ min: -40, max: 50 }), {
    minLength: 40,
    maxLength: 40,
  });
  const property = fc.property(
    temperatures,
    fc.integer({ min: -48, max: 56 }),
    (temps, quarters) => {
      const list = temps.map((temp, index) => step(index, temp));
      const days = Forecast.parse({ list, city: { timezone: quarters * 900 } });
      expect([4, 5]).toContain(days.length);
      for (const day of days) expect(day.high_c).toBeGreaterThanOrEqual(day.low_c);
    },
  );
  fc.assert(property, { seed: 1 });
});
