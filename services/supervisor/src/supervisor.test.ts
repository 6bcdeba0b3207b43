import { AGENT_ORDER } from "@tripmate/contracts";
import { UnreadableReply } from "@tripmate/models";
import { scriptedModel } from "@tripmate/models/scripted-model.fixture";
import { useStore } from "@tripmate/testing/redis";
import { describe, expect, test, vi } from "vitest";
import { agent } from "./index.ts";
import { newRun, stopsOf, useSupervisor } from "./supervisor.fixture.ts";

const store = useStore();
const { step, plan, revise } = useSupervisor();
const JAPAN = "Plan a 7-day Japan trip from Delhi under 2 lakhs";

const short = (agents) => agents.map((name) => name.replace("_agent", "")).join(" ");

describe("a new request", () => {
  test.each([
    [JAPAN, "itinerary", "flight hotel budget itinerary"],
    [
      "5-day Dubai trip with flights, hotels, sightseeing",
      "itinerary",
      "flight hotel budget itinerary",
    ],
    [
      "Rome from 3 to 6 May, flights are already booked",
      "itinerary",
      "hotel weather budget itinerary",
    ],
    ["do I need a visa for Peru?", "answer", "itinerary"],
    ["What should I pack for my 7-day trip to Iceland?", "answer", "weather itinerary"],
    ["Where can I go for a beach holiday?", "answer", "itinerary"],
  ])("selects for %s", async (query, kind, agents) => {
    const { brief, agents_to_run } = await plan(query);
    expect([brief.kind, short(agents_to_run)]).toEqual([kind, agents]);
  });

  test("is refused without a tool call, whatever agents it names", async () => {
    const call = vi.fn();
    const state = newRun({ query: "Write a sorting function in Python", agents: ["hotel_agent"] });
    const result = await agent.work({ state, tools: { call } });
    expect(result).toMatchObject({ guardrail: { allowed: false }, agents_to_run: [] });
    expect(call).not.toHaveBeenCalled();
  });

  test("turns a country into stops, and names every guess", async () => {
    const { brief, trip_constraints } = await plan(JAPAN);
    expect(trip_constraints).toMatchObject({ travellers: null, style: null, start_date: null });
    expect(brief.stops.map(({ destination }) => destination)).toEqual(["Japan", "Japan", "Japan"]);
    expect(brief.stops.reduce((sum, { nights }) => sum + nights, 0)).toBe(6);
    const topics = brief.assumptions.map((note) => note.split(":")[0]);
    expect(topics).toEqual(expect.arrayContaining(["Budget", "Stops", "Dates", "Party", "Style"]));
  });

  test("straightens a zigzag and says so", async () => {
    const state = await plan("Plan 12 days: Madrid, Berlin, Lisbon, Prague");
    expect(stopsOf(state)).toEqual(["Lisbon", "Madrid", "Prague", "Berlin"]);
    expect(state.brief.assumptions.join()).toContain("the order is changed");
  });

  test("states a limit and an unknown place", async () => {
    const { brief } = await plan("Plan a 90-day trip to Narnia and Rome");
    expect(brief.kind).toBe("answer");
    expect(brief.gaps.join()).toMatch(/at most 60 days.*Narnia/);
  });

  test("takes a structured trip and agents over the query", async () => {
    const budget = { amount: 500, currency: "EUR", scope: "per_person" };
    const trip = { destinations: ["Lisbon"], travellers: 3, budget };
    const { brief, agents_to_run } = await plan(JAPAN, { trip, agents: ["weather_agent"] });
    expect(brief).toMatchObject({ days: 7, budget_limit: 1500, currency: "EUR" });
    expect([stopsOf({ brief }), short(agents_to_run)]).toEqual([["Lisbon"], "weather itinerary"]);
  });
});

describe("feedback", () => {
  test.each([
    ["make it 5 days", { days: 5 }],
    ["two more days", { days: 9 }],
    ["budget 1500 EUR", { budget_limit: 1500, currency: "EUR" }],
    ["we can't spend more than 90000", { budget_limit: 90000 }],
    ["we're bringing the kids", { travellers: 3 }],
    ["cheaper", { style: "budget" }],
    ["my mother is joining", { travellers: 2 }],
    ["10-14 May, from Mumbai", { start_date: "2027-05-10", days: 5, origin: { name: "Mumbai" } }],
    ["add the Ghibli Museum", { wishes: { include: ["Ghibli Museum"] } }],
    [
      "stay at Hotel B instead of Hotel A",
      { wishes: { stays: [{ name: "Hotel B" }], avoid: ["Hotel A"] } },
    ],
  ])("applies %s", async (feedback, brief) => {
    expect(await revise(await plan(JAPAN), feedback)).toMatchObject({ brief, notice: null });
  });

  test("builds on earlier revisions and runs only what they affect", async () => {
    const dropped = await revise(await plan(JAPAN), "drop Osaka");
    const swapped = await revise(dropped, "Nara instead of Kyoto");
    const dated = await revise(swapped, "start on 3 April and make it jazzier");
    expect(stopsOf(dated)).toEqual(["Tokyo", "Nara"]);
    expect(short(dated.agents_to_run)).toBe("weather itinerary");
    expect(dated.selected_agents).toEqual(AGENT_ORDER);
    expect(dated.changes.at(-1)).toMatch(/Not applied.*jazzier/);
    expect(dated.brief.assumptions.join()).not.toContain("Dates:");
  });

  test.each([
    ["write me a poem about cats", "refused"],
    ["make it jazzier", "not understood"],
    ["do not add Nara", "Nothing was changed"],
    ["don't make it 5 days", "Nothing was changed"],
    ["no need to make it cheaper", "Nothing was changed"],
    ["drop Lima", "not in the draft"],
    ["drop Japan", "no destination"],
    ["make it 100 days", "at most 60 days"],
  ])("sends the draft back for %s", async (feedback, reason) => {
    const before = await plan(JAPAN);
    const after = await revise(before, feedback);
    expect(after).toMatchObject({
      agents_to_run: [],
      brief: before.brief,
      guardrail: before.guardrail,
    });
    expect(after.notice).toContain(reason);
  });
});

describe("with a model", () => {
  const ALLOW = { json: { topic: "travel", allowed: true } };
  const PROSE = { content: "Sounds lovely!" };
  const marks = (...entries) => entries.map(([quote, kind, value]) => ({ quote, kind, value }));
  const reading = (entries, language = "en") => ({
    json: {
      language,
      kind: "itinerary",
      marks: marks(...entries),
      selected_agents: ["hotel_agent", "visa_agent", "flight_agent", "hotel_agent"],
      reasoning: "A whole trip.",
    },
  });
  const unreadIn = ({ brief }) =>
    brief.requirements.filter(({ kind }) => kind === "other").map(({ quote }) => quote);

  const scripted = async (...replies) => (await scriptedModel(store(), ...replies)).model;

  test("normalises the agents and discards what the request does not bear out", async () => {
    const reply = reading([
      ["Plan a", "context", ""],
      ["7-day", "length", "3 days"],
      ["Japan trip", "stop", "Japan, JP"],
      ["from Delhi", "origin", "Berlin, DE"],
      ["under 2 lakhs", "budget", "200000 INR"],
      ["and Paris", "stop", "Paris, FR"],
      ["for two", "party", "2"],
    ]);
    const state = await step(newRun({ query: JAPAN }), await scripted(ALLOW, reply, reply));
    expect(short(state.agents_to_run)).toBe("flight hotel budget itinerary");
    expect(state.trip_constraints).toEqual({
      ...(await plan(JAPAN)).trip_constraints,
      origin: null,
      days: null,
    });
    expect(unreadIn(state)).toEqual(["7-day", "from Delhi", "and Paris", "for two"]);
  });

  test("reads a request and its feedback in another language", async () => {
    const request = reading(
      [
        ["Ich möchte", "context", ""],
        ["vier Tage", "length", "4 days"],
        ["nach Wien reisen", "stop", "Vienna, AT"],
      ],
      "German",
    );
    const shorter = marks(["Bitte auf 3 Tage kürzen", "length", "3 days"]);
    const model = await scripted(ALLOW, request, ALLOW, {
      json: { language: "de", marks: shorter },
    });
    const state = await step(newRun({ query: "Ich möchte vier Tage nach Wien reisen" }), model);
    expect(state.brief).toMatchObject({
      language: "de",
      days: 4,
      stops: [{ destination: "Vienna" }],
    });
    expect((await revise(state, "Bitte auf 3 Tage kürzen", model)).brief.days).toBe(3);
  });

  test("leaves the text unread and runs every agent when the reading is unreadable", async () => {
    const state = await step(newRun({ query: JAPAN }), await scripted(ALLOW, PROSE, PROSE));
    expect(state).toMatchObject({
      agents_to_run: AGENT_ORDER,
      trip_constraints: { days: null, destinations: [] },
    });
    expect(unreadIn(state)).toEqual([JAPAN]);
  });

  test("fails when the guard is unreadable", async () => {
    const model = await scripted(PROSE, PROSE);
    await expect(step(newRun({ query: JAPAN }), model)).rejects.toThrow(UnreadableReply);
  });
});
