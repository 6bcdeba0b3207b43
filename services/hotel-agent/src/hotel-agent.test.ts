import {
  KYOTO,
  stateFor,
  TOKYO,
  useAgentTools,
  WAKKANAI,
} from "@tripmate/agent/specialist.fixture";
import { HotelFindings } from "@tripmate/contracts";
import { scriptedModel } from "@tripmate/models/scripted-model.fixture";
import { useStore } from "@tripmate/testing/redis";
import { startTavily, tavilyReply } from "@tripmate/testing/tavily";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { agent } from "./index.ts";

const store = useStore();
const toolsWith = useAgentTools(agent, store);

let tavily, tools;
beforeAll(async () => {
  tavily = await startTavily();
  tools = toolsWith(tavily.env);
});
beforeEach(async () => {
  tavily.tools.reset();
  await store().redis.flushdb();
});
afterAll(() => tavily.close());

const staysOf = async (update) => HotelFindings.parse((await update).findings.hotel_agent);
const namesIn = ({ options }, place) =>
  options.filter((stay) => stay.place === place).map((stay) => stay.name);
const wishing = (wishes) => ({
  wishes: { include: [], avoid: [], stays: [], notes: [], ...wishes },
});

describe("by rules", () => {
  test("gives each stop a hotel from the web and the guide's areas, and no ranking", async () => {
    const stays = await staysOf(agent.work({ state: stateFor([TOKYO, KYOTO]), tools }));
    expect(stays.options[0]).toMatchObject({
      name: "Hotel Larkspur Tokyo",
      url: "https://larkspur.example/tokyo",
      source: { kind: "live", name: "Tavily" },
    });
    expect(stays.options[1]).toMatchObject({ place: "Tokyo", kind: "area" });
    expect(namesIn(stays, "Kyoto")[0]).toBe("Hotel Larkspur Kyoto");
    expect(JSON.stringify(stays)).not.toContain("Best Hotels");
    expect(tavily.tools.calls.map(({ args }) => args.query).sort()).toEqual([
      "mid-range hotel in Kyoto, Japan",
      "mid-range hotel in Tokyo, Japan",
    ]);
  });

  test("ignores a hotel in another city", async () => {
    const hit = { title: "Hotel Larkspur", url: "https://a.example/", content: "In Lisbon" };
    tavily.tools.answerWith(() => tavilyReply.remote("q", [hit]));
    const stays = await staysOf(agent.work({ state: stateFor([WAKKANAI]), tools }));
    expect(stays.options).toEqual([]);
    expect(stays.gaps.join()).toContain("Wakkanai");
  });

  test("puts what was asked for first, and leaves out what was to be avoided", async () => {
    const usual = namesIn(await staysOf(agent.work({ state: stateFor([TOKYO]), tools })), "Tokyo");
    const wishes = wishing({ avoid: ["larkspur"], stays: [{ place: "Tokyo", name: usual[2] }] });
    const names = namesIn(
      await staysOf(agent.work({ state: stateFor([TOKYO], wishes), tools })),
      "Tokyo",
    );
    expect(names.slice(0, 2)).toEqual([usual[2], usual[1]]);
    expect(names).not.toContain("Hotel Larkspur Tokyo");
  });
});

describe("with a model", () => {
  async function picked(places, ...replies) {
    const { model, requests } = await scriptedModel(store(), ...replies);
    const stays = await staysOf(agent.work({ state: stateFor(places), tools, model }));
    return { ...stays, requests };
  }

  test("one call picks for all stops, and only names that a finding holds are kept", async () => {
    const stays = [
      { place: "Tokyo", name: "Imaginary Palace Hotel" },
      { place: "Tokyo", name: "The 10 Best Hotels in Tokyo" },
      { place: "Tokyo", name: "Hotel Larkspur Kyoto" },
      { place: "Tokyo", name: "Juniper House" },
      { place: "Osaka", name: "Juniper House" },
    ];
    const found = await picked([TOKYO, KYOTO], { json: { stays } });
    const hotels = found.options.filter((stay) => stay.kind === "hotel");
    expect(hotels.map(({ place, name, url }) => [place, name, url])).toEqual([
      ["Tokyo", "Juniper House", "https://rankings.example/tokyo"],
      ["Tokyo", "Hotel Larkspur Tokyo", "https://larkspur.example/tokyo"],
      ["Kyoto", "Hotel Larkspur Kyoto", "https://larkspur.example/kyoto"],
    ]);
    expect(found.requests.map(({ question }) => question)).toEqual(["hotel"]);
  });

  test("Tavily's plea to sign up becomes one gap, and never reaches the model", async () => {
    tavily.tools.answerWith(tavilyReply.keylessCap);
    const found = await picked([TOKYO, KYOTO], { json: { stays: [] } });
    expect(found.gaps.filter((gap) => /Tavily|web/.test(gap))).toEqual([
      "The web was not searched for hotels.",
    ]);
    expect(JSON.stringify(found)).not.toContain("Sign up");
    expect(namesIn(found, "Kyoto")).not.toEqual([]);
  });

  test("huge search results leave a prompt that fits a small context", async () => {
    const hits = Array.from({ length: 8 }, (_, index) => ({
      title: `Tokyo and Kyoto, part ${index}`,
      url: `https://a.example/${index}`,
      content: "words ".repeat(20_000),
    }));
    tavily.tools.answerWith(() => tavilyReply.remote("q", hits));
    const { requests } = await picked([TOKYO, KYOTO], { json: { stays: [] } });
    expect(JSON.stringify(requests[0].body.messages).length).toBeLessThan(8000);
    expect(requests[0].data).toMatchObject({ places: ["Tokyo", "Kyoto"], travellers: 2 });
  });

  test("a question about no place costs no call", async () => {
    expect(await picked([])).toEqual({ options: [], gaps: [], requests: [] });
    expect(tavily.tools.calls).toEqual([]);
  });
});
