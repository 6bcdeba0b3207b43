import { startWikivoyage } from "@tripmate/testing/wikivoyage";
import { afterEach, beforeEach, expect, test } from "vitest";
import { createGuideHandlers } from "../index.ts";
import { PAGES } from "./pages.fixture.ts";

const TOKYO = { place: "Tokyo", country: "JP" };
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
  [{ status: 503, body: "" }, "Wikivoyage is unavailable (HTTP 503)."],
  [{ body: { error: { code: "maxlag", info: "Waiting" } } }, "Wikivoyage reported an error."],
  [{ body: "<html>" }, "Wikivoyage sent a reply that could not be read."],
])("the built-in guide answers through %j", async (fault, gap) => {
  wiki.service.fault = fault;
  const { sights, gaps } = await guide.get_sights(TOKYO);
  expect(gaps).toEqual([gap]);
  expect(sights[0]).toMatchObject({ name: "Senso-ji", source: { kind: "estimate" } });
});

test("a rate limit is put down to the missing contact address, unless there is one", async () => {
  wiki.service.fault = { status: 429, body: "" };
  expect((await guide.get_sights(TOKYO)).gaps).toEqual([
    "Wikivoyage is limiting requests (HTTP 429): it allows only 10 a minute to a caller who gives no contact address.",
  ]);
  const env = { WIKIVOYAGE_URL: wiki.service.url, WIKIVOYAGE_CONTACT: "ops@example.com" };
  expect((await createGuideHandlers(env).get_sights(TOKYO)).gaps).toEqual([
    "Wikivoyage is limiting requests (HTTP 429).",
  ]);
});

test("the built-in guide answers when a page breaks the parser", async () => {
  const { sights, gaps } = await guide.get_sights({ place: "Rome" });
  expect(gaps).toEqual(["Wikivoyage sent a page that could not be read."]);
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
  expect(gaps).toEqual(["Wikivoyage is unavailable (HTTP 503)."]);
  expect(sights.map(({ name }) => name)).toContain("Kite Museum");
});

test.each(["WIKIVOYAGE_URL", "WIKIVOYAGE_CONTACT"])("a bad %s is named at start", (variable) => {
  expect(() => createGuideHandlers({ [variable]: "two\nlines" })).toThrow(variable);
});
