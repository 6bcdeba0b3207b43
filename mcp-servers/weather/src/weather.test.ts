import { startOpenMeteo } from "@tripmate/testing/open-meteo";
import { startOpenWeatherMap } from "@tripmate/testing/openweathermap";
import {
  bundledServer,
  connectOverHttp,
  connectOverStdio,
  startOverHttp,
} from "@tripmate/testing/own-mcp";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { createWeatherHandlers } from "./index.ts";

const KEY = "openweather-test-key";
const PORTO = { city: "Porto", latitude: 41.15, longitude: -8.61 };
const { signal } = new AbortController();
let openMeteo, openWeather, weatherOn;

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-03-01T13:00:00Z") });
  weatherOn = () => ({});
  openMeteo = await startOpenMeteo((date) => weatherOn(date));
  openWeather = await startOpenWeatherMap(KEY);
});

afterEach(async () => {
  vi.useRealTimers();
  await Promise.all([openMeteo.close(), openWeather.close()]);
});

const open = (env = {}) =>
  createWeatherHandlers({ TRIPMATE_OFFLINE: "1", OPEN_METEO_URL: openMeteo.url, ...env });
const forecast = (start_date, end_date, env) =>
  open(env).get_forecast({ ...PORTO, start_date, end_date }, signal);
const kinds = ({ reports }) => reports.map(({ date, kind }) => `${date} ${kind}`);

describe("with Open-Meteo", () => {
  it("forecasts the trip's own dates, with attribution", async () => {
    expect(await forecast("2027-03-04", "2027-03-04")).toEqual({
      gaps: [],
      reports: [
        {
          place: "Porto",
          kind: "forecast",
          date: "2027-03-04",
          month: null,
          summary: "Light rain, 70% chance of precipitation",
          high_c: 18.5,
          low_c: 9.5,
          rain_mm: 2.4,
          source: {
            kind: "live",
            name: "Weather data by Open-Meteo.com",
            url: "https://open-meteo.com/",
          },
        },
      ],
    });
    expect(openMeteo.requests).toHaveLength(1);
  });

  it("gives the coming week when there are no dates", async () => {
    const days = kinds(await forecast());
    expect([days[0], days.at(-1)]).toEqual(["2027-03-01 forecast", "2027-03-07 forecast"]);
  });

  it("splits a range at the horizon", async () => {
    const result = await forecast("2027-03-16", "2027-03-17");
    expect(kinds(result)).toEqual(["2027-03-16 forecast", "2027-03-17 typical"]);
    expect(result.gaps).toEqual([]);
  });

  it("averages past years into typical weather, labelled as such", async () => {
    weatherOn = (date) => ({
      temperature_2m_max: Number(date.slice(0, 4)) - 2000,
      precipitation_sum: date.startsWith("2026") ? 10 : 0,
    });
    const [report] = (await forecast("2027-07-10", "2027-07-10")).reports;
    expect(report).toMatchObject({ high_c: 24, rain_mm: 2, source: { kind: "estimate" } });
    expect(report.summary).toMatch(/not a forecast.*2 days in 10/);
  });

  it.each([
    ["a leap day", "2028-02-28", "2028-03-01"],
    ["New Year, far ahead", "2031-12-31", "2032-01-02"],
    ["dates that have passed", "2026-06-01", "2026-06-03"],
  ])("has typical weather for %s", async (_, start, end) => {
    const { reports, gaps } = await forecast(start, end);
    expect([reports.map(({ kind }) => kind), gaps]).toEqual([Array(3).fill("typical"), []]);
  });

  it("fills a day that the forecast left empty", async () => {
    weatherOn = (date) => (date === "2027-03-16" ? { temperature_2m_max: null } : {});
    expect(kinds(await forecast("2027-03-15", "2027-03-16"))).toEqual([
      "2027-03-15 forecast",
      "2027-03-16 typical",
    ]);
  });

  it("leaves a gap for dates with no data at all", async () => {
    weatherOn = () => ({ temperature_2m_max: null });
    expect(await forecast("2027-03-02", "2027-03-03")).toEqual({
      reports: [],
      gaps: ["Open-Meteo has no weather for some of the dates in Porto."],
    });
  });

  it("finds a city by name in its country, and sends the key", async () => {
    const weather = open({ OPEN_METEO_API_KEY: "paid-key" });
    await weather.get_forecast({ city: "Paris", country: "US" }, signal);
    const query = Object.fromEntries(openMeteo.requests.at(-1).searchParams);
    expect(query).toMatchObject({ latitude: "33.66", apikey: "paid-key" });
  });

  it("says when it knows no such city", async () => {
    expect(await open().get_current_weather({ city: "Qwzx" }, signal)).toEqual({
      reports: [],
      gaps: ["Open-Meteo knows no place called Qwzx."],
    });
  });

  it("asks a source that is down once, not once per trip", async () => {
    openMeteo.fault = { status: 503, body: {} };
    const weather = open();
    for (let trip = 0; trip < 3; trip++) {
      expect(await weather.get_forecast(PORTO, signal)).toEqual({
        reports: [],
        gaps: ["Live weather from Open-Meteo was not available."],
      });
    }
    expect(openMeteo.requests).toHaveLength(1);
  });
});

describe("with an OpenWeatherMap key", () => {
  const keyed = (key = KEY) => ({ OPENWEATHER_URL: openWeather.url, OPENWEATHER_API_KEY: key });

  it("uses it for the whole days that it covers, in Celsius", async () => {
    const { reports } = await forecast("2027-03-05", "2027-03-06", keyed());
    expect(reports).toMatchObject([
      {
        high_c: 17,
        low_c: 10,
        summary: "Few clouds",
        source: { url: "https://openweathermap.org/" },
      },
      { kind: "forecast", high_c: 18.5 },
    ]);
  });

  it("needs no other source for the weather now", async () => {
    const { reports } = await open(keyed()).get_current_weather({ city: "Porto" }, signal);
    expect(reports).toMatchObject([{ kind: "current", date: "2027-03-01", high_c: 21 }]);
    expect(openMeteo.requests).toEqual([]);
  });

  it("names a refused key's source and carries on with Open-Meteo", async () => {
    const result = await forecast("2027-03-02", "2027-03-02", keyed("wrong-key"));
    expect(result.gaps).toEqual(["Live weather from OpenWeatherMap was not available."]);
    expect(result.reports).toMatchObject([{ high_c: 18.5 }]);
  });
});

it("offline, gives no reports and one gap", async () => {
  expect(await forecast("2027-03-10", "2027-03-20", { OPEN_METEO_URL: "" })).toEqual({
    reports: [],
    gaps: ["Live weather from Open-Meteo was not available."],
  });
});

it("refuses a backward or endless range", async () => {
  await expect(forecast("2027-03-05", "2027-03-04")).rejects.toThrow("before start_date");
  await expect(forecast("2027-03-05", "2037-03-05")).rejects.toThrow("at most 366 days");
});

describe("as a process", () => {
  const server = [bundledServer("weather")];

  it("answers over stdio and over HTTP", async () => {
    const env = { OPEN_METEO_URL: openMeteo.url };
    const http = await startOverHttp(server, env);
    onTestFinished(() => http.stop());
    for (const client of [await connectOverStdio(server, env), await connectOverHttp(http.url)]) {
      const call = { name: "get_current_weather", arguments: { city: "tokyo" } };
      const { structuredContent } = await client.callTool(call);
      await client.close();
      expect(structuredContent.reports).toMatchObject([{ summary: "Partly cloudy", high_c: 14.2 }]);
    }
  });

  it("stops at a bad setting, naming it", async () => {
    await expect(startOverHttp(server, { OPEN_METEO_URL: "meteo" })).rejects.toThrow(
      "mcp-weather: OPEN_METEO_URL: must be an http:// or https:// URL",
    );
  });
});
