import { ATLAS_TOOLS } from "@tripmate/contracts";
import { startFrankfurter } from "@tripmate/testing/frankfurter";
import {
  bundledServer,
  connectOverHttp,
  connectOverStdio,
  startOverHttp,
} from "@tripmate/testing/own-mcp";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { BuiltInRates, PlaceTables, readJsonAsset } from "./assets.ts";
import { createAtlasHandlers } from "./index.ts";

let client, frankfurter;

beforeAll(async () => {
  frankfurter = await startFrankfurter();
  client = await connectOverStdio([bundledServer("atlas")], { FRANKFURTER_URL: frankfurter.url });
});
afterAll(() => Promise.all([client.close(), frankfurter.close()]));

async function call(name, args) {
  const result = await client.callTool({ name, arguments: args });
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent;
}

it("lists the contract's tools over stdio and answers alike over HTTP", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(Object.keys(ATLAS_TOOLS));

  const server = await startOverHttp([bundledServer("atlas")]);
  onTestFinished(() => server.stop());
  const remote = await connectOverHttp(server.url);
  const args = { names: ["Bali", "nowhere at all"] };
  const { structuredContent } = await remote.callTool({ name: "find_places", arguments: args });
  expect(structuredContent.results.map(({ matches }) => matches[0]?.country)).toEqual([
    "ID",
    undefined,
  ]);
  expect(structuredContent).toEqual(await call("find_places", args));
});

it("lists a capital, then large cities that are not suburbs", async () => {
  const names = async (country) =>
    (await call("list_cities", { country, limit: 3 })).cities.map(({ name }) => name);
  expect(await names("AU")).toEqual(["Canberra", "Sydney", "Melbourne"]);
  expect(await names("SG")).toEqual(["Singapore"]);
  expect(await names("ZZ")).toEqual([]);
});

it.each([
  ["New York", "JFK"],
  ["Paris", "CDG"],
  ["São Paulo", "GRU"],
  ["Kyoto", "KIX"],
  ["Florence", "FLR"],
  ["Philadelphia", "PHL"],
  ["Ubud", "DPS"],
  ["Siem Reap", "SAI"],
  ["Costa Rica", "SJO"],
  ["Pune", "PNQ"],
  ["Monaco", "NCE"],
  ["Tijuana", "TIJ"],
])("flies to %s through %s", async (name, iata) => {
  const [place] = (await call("find_places", { names: [name] })).results[0].matches;
  const { latitude, longitude, country } = place;
  const { airports } = await call("find_airports", { latitude, longitude, country });
  expect(airports[0].iata).toBe(iata);
});

describe("distance and time", () => {
  it("are given between two names", async () => {
    const result = await call("get_distance", { from: "delhi", to: "Tokyo, Japan" });
    expect(result.distance_km).toBeCloseTo(5840, -2);
    expect(result.hours_ahead).toBe(3.5);
  });

  it("follow summer time", () => {
    const { get_distance } = createAtlasHandlers({ TRIPMATE_OFFLINE: "1" });
    onTestFinished(() => vi.useRealTimers());
    const ahead = (date) => {
      vi.setSystemTime(date);
      return get_distance({ from: "London", to: "Phoenix" }).hours_ahead;
    };
    expect([ahead("2027-01-15"), ahead("2027-07-15")]).toEqual([-7, -8]);
  });

  it("name a place that is unknown", async () => {
    await expect(call("get_distance", { from: "Qwzx", to: "Rome" })).rejects.toThrow('"Qwzx"');
  });
});

describe("holidays", () => {
  const between = (country, start_date, end_date) =>
    call("get_holidays", { country, start_date, end_date });

  it("are found across New Year, in English", async () => {
    expect((await between("DE", "2027-12-26", "2028-01-01")).holidays).toEqual([
      { date: "2027-12-26", name: "Boxing Day", country: "DE" },
      { date: "2028-01-01", name: expect.stringMatching(/^New Year/), country: "DE" },
    ]);
  });

  it("cover every day of a long one", async () => {
    const { holidays } = await between("RU", "2021-01-03", "2021-01-04");
    expect(holidays.map(({ date }) => date)).toEqual(["2021-01-03", "2021-01-04"]);
  });

  it("tell a quiet week from a country with no data", async () => {
    expect(await between("ID", "2027-10-04", "2027-10-08")).toEqual({ known: true, holidays: [] });
    expect(await between("ZZ", "2027-10-04", "2027-10-08")).toEqual({ known: false, holidays: [] });
  });

  it("refuse a backward or endless range", async () => {
    await expect(between("DE", "2027-02-02", "2027-02-01")).rejects.toThrow("before start_date");
    await expect(between("DE", "2027-01-01", "9999-01-01")).rejects.toThrow("at most 731 days");
  });
});

describe("exchange rates", () => {
  const rate = (from, to) => call("get_exchange_rate", { from, to });

  it("come from Frankfurter", async () => {
    expect(await rate("EUR", "JPY")).toMatchObject({
      rate: 200,
      source: { kind: "live" },
      gaps: [],
    });
    expect((await rate("IDR", "USD")).rate).toBe(0.0000625);
  });

  it("need no source within one currency", async () => {
    const before = frankfurter.requests.length;
    expect(await rate("NPR", "NPR")).toMatchObject({ rate: 1, gaps: [] });
    expect(frankfurter.requests).toHaveLength(before);
  });

  it("fall back on the dated table, saying so", async () => {
    const result = await rate("INR", "NPR");
    expect(result).toMatchObject({ rate: 1.6, source: { kind: "built-in" } });
    expect(result.source.name).toContain("model-written");
    expect(result.gaps).toEqual([
      expect.stringMatching(`^Exchange rates .* as of ${result.date}.$`),
    ]);
  });

  it("say in one sentence that they are approximate offline", async () => {
    const { get_exchange_rate } = createAtlasHandlers({ TRIPMATE_OFFLINE: "1" });
    const { gaps } = await get_exchange_rate(
      { from: "USD", to: "EUR" },
      new AbortController().signal,
    );
    expect(gaps).toEqual([expect.stringMatching(/^Exchange rates are approximate[^.]*\.$/)]);
  });

  it("are refused for a currency that nobody knows", async () => {
    await expect(rate("USD", "QQQ")).rejects.toThrow("from USD to QQQ");
  });

  it("are built in for every country's currency", () => {
    const { per_usd } = readJsonAsset("rates.json", BuiltInRates);
    const countries = Object.values(readJsonAsset("tables.json", PlaceTables).countries);
    expect(countries.length).toBeGreaterThan(240);
    expect(countries.filter(({ currency }) => !per_usd[currency])).toEqual([]);
  });
});
