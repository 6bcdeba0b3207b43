import { startWikivoyage } from "@tripmate/testing/wikivoyage";
import { afterEach, beforeEach, expect, test } from "vitest";
import { createGuideHandlers } from "../index.ts";
import { createApi } from "./api.ts";
import { PAGES } from "./pages.fixture.ts";

const TOKYO = { place: "Tokyo", country: "JP" };
const GAP = "Sights and stays were not checked against Wikivoyage.";
let wiki;
let guide;

beforeEach(async () => {
  wiki = await startWikivoyage(PAGES);
  guide = createGuideHandlers({ WIKIVOYAGE_URL: wiki.service.url });
});
afterEach(() => wiki.service.close());

test("sights and stays share one look-up, in flight and afterwards", async () => {
  await Promise.all([guide.get_sights(TOKYO), guide.get_stays(TOKYO)]);
  await guide.get_sights({ place: "tokyo" });
  // The city, its districts, and theirs.
  expect(wiki.service.requests).toHaveLength(3);
});

test("requests go one at a time", async () => {
  await Promise.all(["Tokyo", "Paris", "Yokohama"].map((place) => guide.get_sights({ place })));
  expect(wiki.mostAtOnce).toBe(1);
});

test.each([
  { status: 503, body: "" },
  { body: { error: { code: "maxlag", info: "Waiting" } } },
  { body: "<html>" },
])("the built-in guide answers through %j", async (fault) => {
  wiki.service.fault = fault;
  const { sights, gaps } = await guide.get_sights(TOKYO);
  expect(gaps).toEqual([GAP]);
  expect(sights[0]).toMatchObject({ name: "Senso-ji", source: { kind: "estimate" } });
});

test("a rate limit is put down to the missing contact address, unless there is one", async () => {
  wiki.service.fault = { status: 429, body: "" };
  const ask = (env) =>
    createApi({ WIKIVOYAGE_URL: wiki.service.url, ...env })(
      ["Tokyo"],
      new AbortController().signal,
    );
  await expect(ask({})).rejects.toThrow(/HTTP 429\): it allows only 10 a minute .* no contact/);
  await expect(ask({ WIKIVOYAGE_CONTACT: "ops@example.com" })).rejects.toThrow(/HTTP 429\)\.$/);
});

test("the built-in guide answers when a page breaks the parser", async () => {
  const { sights, gaps } = await guide.get_sights({ place: "Rome" });
  expect(gaps).toEqual([GAP]);
  expect(sights[0].name).toBe("Colosseum");
});

test("an outage costs one request, however many places are asked for", async () => {
  wiki.service.fault = { status: 503, body: "" };
  await Promise.all(["Tokyo", "Paris", "Rome"].map((place) => guide.get_stays({ place })));
  expect(wiki.service.requests).toHaveLength(1);
});

test("a failed look-up is not remembered", async () => {
  wiki.service.fault = { body: "<html>" };
  await guide.get_sights(TOKYO);
  wiki.service.fault = undefined;
  expect((await guide.get_sights(TOKYO)).gaps).toEqual([]);
});

test("what was read before a failure is kept", async () => {
  wiki.failingTitles.add("Tokyo/Shibuya/Harajuku");
  const { sights, gaps } = await guide.get_sights(TOKYO);
  expect(gaps).toEqual([GAP]);
  expect(sights.map(({ name }) => name)).toContain("Kite Museum");
});

test.each(["WIKIVOYAGE_URL", "WIKIVOYAGE_CONTACT"])("a bad %s is named at start", (variable) => {
  expect(() => createGuideHandlers({ [variable]: "two\nlines" })).toThrow(variable);
});
