import { describe, expect, test } from "vitest";
import { stopsOf, useSupervisor } from "./supervisor.fixture.ts";

const { plan, revise } = useSupervisor();
const notesOn = async (query) => (await plan(query)).brief.assumptions.join("\n");

describe("assumptions", () => {
  test.each([
    ["4 days in Paris", "not Paris, Texas"],
    ["4 days in Birmingham", "not Birmingham, Alabama"],
    ["Tokyo or Seoul for 5 days", "a choice of places"],
    ["A week in Rome, $900 for the trip and $300 for shopping", 'only "$900"'],
    ["A week in Orlando with kids", "counted as two people"],
  ])("of %s say what was guessed", async (query, note) => {
    expect(await notesOn(query)).toContain(note);
  });

  test.each([
    ["Plan 5 days in Rome for us", 2],
    ["A family\u00a0trip to Rome", 2],
    ["Plan 5 days in US from Delhi", 1],
    ["5 days in Rome, US$2000", 1],
    ["5 days in rome, 2000 us dollars", 1],
  ])("take %s to be for %i", async (query, travellers) => {
    expect((await plan(query)).brief.travellers).toBe(travellers);
  });

  test("leave out namesakes that nobody means", async () => {
    expect(await notesOn("10 days in Rome and Bali from Delhi")).not.toContain("is taken as");
  });
});

describe("a business trip", () => {
  test("has two days a place, however its purpose is put", async () => {
    const { brief } = await plan(null, {
      trip: { destinations: ["Munich"], purpose: "Conference" },
    });
    expect(brief).toMatchObject({ business: true, days: 2 });
  });

  test("spreads a nightly budget over a room for each traveller", async () => {
    const styleFor = async (purpose) => {
      const query = `3 days in Tokyo for ${purpose}, 2 people, $200 a night`;
      return (await plan(query)).brief.style;
    };
    expect([await styleFor("leisure"), await styleFor("work")]).toEqual(["mid-range", "budget"]);
  });
});

describe("places wider than a town", () => {
  test("a journey from a country starts in its largest city, through revisions too", async () => {
    const state = await revise(await plan("5 days in Bangkok from Australia"), "make it 6 days");
    expect(state.trip_constraints.origin.name).toBe("Australia");
    expect(state.brief.origin.name).toBe("Sydney");
    expect(state.brief.assumptions.join()).toContain("starts in Sydney");
  });

  test.each([
    ["10 days in California", ["Los Angeles", "San Diego", "San Francisco"]],
    ["A week in Tuscany", ["Florence", "San Gimignano", "Siena"]],
    ["A week in Bali", ["Bali"]],
  ])("%s stops at the guide's places", async (query, stops) => {
    expect(stopsOf(await plan(query)).sort()).toEqual(stops);
  });

  test("a part of the world gets an answer, and a trip once a place is chosen", async () => {
    const asked = await plan("3 weeks in South America from London");
    expect(asked.brief).toMatchObject({ kind: "answer", stops: [] });
    const chosen = await revise(asked, "Peru");
    expect(chosen.brief).toMatchObject({ kind: "itinerary", days: 21, gaps: [] });
    expect(chosen.trip_constraints.destinations).toEqual([{ name: "Peru", country: "PE" }]);
  });
});

describe("a shorter trip", () => {
  test("gives up a stop that was chosen for it", async () => {
    const state = await revise(await plan("7 days in Japan from Delhi"), "make it 5 days");
    expect(stopsOf(state)).toEqual(["Tokyo", "Kyoto"]);
  });

  test("keeps a night at each stop that was named", async () => {
    const state = await revise(await plan("8 days in Tokyo, Kyoto and Osaka"), "make it 5 days");
    expect(state.brief.stops.map(({ nights }) => nights)).toEqual([2, 1, 1]);
  });
});
