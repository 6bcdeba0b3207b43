import {
  KYOTO,
  stateFor,
  TOKYO,
  useAgentTools,
  WAKKANAI,
} from "@tripmate/agent/specialist.fixture";
import { WeatherFindings } from "@tripmate/contracts";
import { scriptedModel } from "@tripmate/models/scripted-model.fixture";
import { startOpenMeteo } from "@tripmate/testing/open-meteo";
import { useStore } from "@tripmate/testing/redis";
import { addDays } from "@tripmate/travel/calendar";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { agent } from "./index.ts";

const store = useStore();
const toolsWith = useAgentTools(agent, store);

let openMeteo, tools, offline;
beforeAll(async () => {
  openMeteo = await startOpenMeteo();
  tools = toolsWith({ OPEN_METEO_URL: openMeteo.url });
  offline = toolsWith({});
});
afterAll(() => openMeteo.close());

const weatherOf = async (update) => WeatherFindings.parse((await update).findings.weather_agent);
const { today } = stateFor([]).request;

describe("with a live source", () => {
  test("each stop gets the forecast for its own dates", async () => {
    const state = stateFor([TOKYO, KYOTO], { start_date: addDays(today, 2) });
    const { reports, gaps } = await weatherOf(agent.work({ state, tools }));
    expect(reports.map(({ place, kind, date }) => [place, kind, date])).toEqual(
      [2, 3, 4, 5, 6, 7].map((day) => [
        day < 5 ? "Tokyo" : "Kyoto",
        "forecast",
        addDays(today, day),
      ]),
    );
    expect(gaps).toEqual([]);
  });

  test("with no dates or month, it is the weather now and in the coming days", async () => {
    const { reports } = await weatherOf(agent.work({ state: stateFor([TOKYO]), tools }));
    expect(reports.map(({ kind }) => kind)).toEqual(["current", ...Array(7).fill("forecast")]);
  });

  test("a month gets typical weather, from past years where the guide has none", async () => {
    const state = stateFor([TOKYO, WAKKANAI], { month: 4 });
    const { reports } = await weatherOf(agent.work({ state, tools }));
    expect(reports).toMatchObject([
      { place: "Tokyo", kind: "typical", month: 4, date: null },
      { place: "Wakkanai", kind: "typical", month: 4, date: null, high_c: expect.any(Number) },
    ]);
  });
});

describe("offline", () => {
  test("dates fall back on the climate of their months, with one gap", async () => {
    const year = Number(today.slice(0, 4)) + 1;
    const state = stateFor([TOKYO, KYOTO], { start_date: `${year}-03-30` });
    const { reports, gaps } = await weatherOf(agent.work({ state, tools: offline }));
    expect(reports.map(({ place, kind, month }) => `${place} ${kind} ${month}`)).toEqual([
      "Tokyo typical 3",
      "Tokyo typical 4",
      "Kyoto typical 4",
    ]);
    expect(gaps).toEqual([expect.stringContaining("Open-Meteo")]);
  });

  test("a place that no source covers is named", async () => {
    const weather = await weatherOf(agent.work({ state: stateFor([WAKKANAI]), tools: offline }));
    expect(weather.reports).toEqual([]);
    expect(weather.gaps).toContain("No source has weather for Wakkanai.");
  });
});

describe("with a model", () => {
  async function lookedUp(places, ...replies) {
    const { model, requests } = await scriptedModel(store(), ...replies);
    const state = stateFor(places, { kind: "answer" });
    return { ...(await weatherOf(agent.work({ state, tools, model }))), requests };
  }

  test("it is not called when the brief has a stop", async () => {
    const { reports, requests } = await lookedUp([TOKYO]);
    expect(reports[0].place).toBe("Tokyo");
    expect(requests).toEqual([]);
  });

  test("one call finds the city, and the tools get the atlas's name for it", async () => {
    const { reports, requests } = await lookedUp([], { json: { city: " bombay" } });
    expect(reports[0]).toMatchObject({ place: "Mumbai", kind: "current" });
    expect(requests.map(({ question }) => question)).toEqual(["city"]);
  });

  test.each([null, "a request in private words"])("the reply %j is no city", async (city) => {
    const { reports, gaps } = await lookedUp([], { json: { city } });
    expect(reports).toEqual([]);
    expect(gaps).toEqual(["No weather was looked up, since no place was named."]);
  });
});
