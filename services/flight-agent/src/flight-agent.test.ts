import { KYOTO, stateFor, TOKYO, useAgentTools } from "@tripmate/agent/specialist.fixture";
import { FlightFindings } from "@tripmate/contracts";
import { UnreadableReply } from "@tripmate/models";
import { scriptedModel } from "@tripmate/models/scripted-model.fixture";
import { aviationReply, startAviationStack } from "@tripmate/testing/aviationstack";
import { useStore } from "@tripmate/testing/redis";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { agent } from "./index.ts";

const store = useStore();
const toolsWith = useAgentTools(agent, store);

let aviation, tools;
beforeAll(async () => {
  aviation = await startAviationStack();
  tools = toolsWith(aviation.env);
});
beforeEach(async () => {
  aviation.tools.reset();
  await store().redis.flushdb();
});
afterAll(() => aviation.close());

const flightsOf = async (update) => FlightFindings.parse((await update).findings.flight_agent);
const searches = () => aviation.tools.calls.map(({ args }) => args.search).sort();

describe("by rules", () => {
  test("plans the legs, with airlines based at either end and a caveat", async () => {
    const { legs, gaps } = await flightsOf(agent.work({ state: stateFor([TOKYO, KYOTO]), tools }));
    expect(legs.map((leg) => `${leg.to} ${leg.mode}`)).toEqual([
      "Tokyo flight",
      "Kyoto ground",
      "Delhi flight",
    ]);
    expect(legs[0]).toMatchObject({
      from_airport: { iata: "DEL" },
      to_airport: { name: expect.stringMatching(/^Tokyo \w+ Field$/) },
      airlines: ["India Monsoon Air", "Japan Crane Air"],
      note: expect.stringContaining("check which of them fly this route"),
    });
    expect(legs[1].airlines).toEqual([]);
    expect(gaps).toEqual([]);
    expect(searches()).toEqual(["Delhi", "India", "Japan", "Kyoto", "Tokyo"]);
  });

  test("spends no AviationStack quota on a trip by train", async () => {
    const state = stateFor([KYOTO], { origin: TOKYO });
    expect((await flightsOf(agent.work({ state, tools }))).legs).toHaveLength(2);
    expect(searches()).toEqual([]);
  });

  test("gives a gateway without an origin, and nothing without a stop", async () => {
    const noOrigin = await flightsOf(
      agent.work({ state: stateFor([TOKYO], { origin: null }), tools }),
    );
    expect(noOrigin).toMatchObject({ legs: [], gateways: [{ place: "Tokyo" }] });
    const noStop = await flightsOf(agent.work({ state: stateFor([], { kind: "answer" }), tools }));
    expect(noStop).toEqual({ legs: [], gateways: [], gaps: [] });
  });

  test("leaves one gap when AviationStack fails or has no key", async () => {
    aviation.tools.answerWith(() => aviationReply.failure("api_error (usage_limit_reached): pay"));
    const state = { ...stateFor([TOKYO]), findings: { hotel_agent: { options: [], gaps: [] } } };
    const { findings } = await agent.work({ state, tools });
    expect(findings.flight_agent.gaps).toEqual(["Airlines and airport names were not checked."]);
    expect(findings.flight_agent.legs).toHaveLength(2);
    expect(findings.hotel_agent).toBeDefined();

    const { gaps } = await flightsOf(agent.work({ state, tools: toolsWith({}) }));
    expect(gaps).toEqual(["Airlines and airport names were not checked."]);
  });
});

describe("with a model", () => {
  async function advised(...replies) {
    const { model, requests } = await scriptedModel(store(), ...replies);
    const flights = await flightsOf(agent.work({ state: stateFor([TOKYO]), tools, model }));
    return { ...flights, requests };
  }

  test.each(["HND", "NRT"])(
    "takes its choice of %s, but not an airport that was not found",
    async (iata) => {
      const airports = [
        { place: "Tokyo", iata },
        { place: "Delhi", iata: "LHR" },
      ];
      const tip = "Take the train from the airport into Tokyo.";
      const { legs, requests } = await advised({ json: { airports, tip } });
      expect(legs[0]).toMatchObject({ from_airport: { iata: "DEL" }, to_airport: { iata } });
      expect(legs[0].note).toContain(tip);
      expect(requests.map(({ question }) => question)).toEqual(["flight"]);
    },
  );

  test.each([
    "Tickets cost about $400 each way.",
    "Emirates flies this route every day.",
    "It is best to go with Lufthansa.",
    "Book early at cheap-seats.example for less.",
  ])("drops the tip %j", async (tip) => {
    const { legs } = await advised({ json: { airports: [], tip } });
    expect(JSON.stringify(legs)).not.toContain(tip);
  });

  test("fails the step when the reply stays unreadable", async () => {
    await expect(advised({ content: "Hm." }, { content: "Hm." })).rejects.toThrow(UnreadableReply);
  });
});
