// model-replies.jsonl has 40 model-written requests, each with the replies that a capable model gave
// to the real prompts, seeing nothing else. When a prompt changes, have them answered again.
import { readFileSync } from "node:fs";
import { startModel } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, beforeAll, expect, test } from "vitest";
import { markTrip } from "../eval/mark-trip.ts";
import { parseRows } from "../eval/rows.ts";
import { startFleet } from "../harness/index.ts";

const file = readFileSync(new URL("model-replies.jsonl", import.meta.url), "utf8");
const lines = file
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const recorded = new Map(lines.map(({ query, replies }) => [query, replies]));
const MOST_CALLS = 5;

function replay(request) {
  const reply = recorded.get(request.data.text)?.[request.question];
  return reply ? { json: reply } : tripModel(request);
}

let model;
let fleet;
beforeAll(async () => {
  model = await startModel({ handler: replay });
  fleet = await startFleet({ env: model.env });
});
afterAll(async () => {
  await fleet?.close();
  await model.close();
});

async function draftOf(query) {
  const before = model.requests.length;
  const run = await fleet.client.wait((await fleet.client.submit({ query })).id);
  return { run, calls: model.requests.slice(before) };
}

test(
  "a capable model's readings come out right, in five calls each",
  { timeout: 180_000 },
  async () => {
    const { trips } = parseRows(file);
    const wrong = [];
    for (const row of trips) {
      const { run, calls } = await draftOf(row.query);
      const corrections = calls.filter(({ data }) => data.problems);
      expect(calls.length - corrections.length).toBeLessThanOrEqual(MOST_CALLS);
      expect(run.planner).toBe("model");
      const mark = markTrip(row, run).find(({ metric }) => metric === "requests_right");
      if (!mark.right) wrong.push(mark);
    }
    expect(trips).toHaveLength(40);
    expect(wrong.length, JSON.stringify(wrong)).toBeLessThanOrEqual(2);
  },
);

test.each([
  ["quote", "and a night in Oslo", "stop", "Oslo, NO", /Oslo/],
  ["place", "somewhere nearby", "stop", "Oslo, NO", /Oslo/],
  ["sight", "somewhere nearby", "sight", "Tower of Zembla", /Zembla/],
  ["sum", "not too dear", "budget", "777 EUR", /777/],
  ["head count", "a few of us", "party", "17", /17 travellers/],
  ["date", "some time soon", "dates", "19 November", /11-19/],
])("an invented %s is flagged, and is not in the plan", async (what, quote, kind, value, trace) => {
  const query = `4 days in Rome, somewhere nearby, not too dear, a few of us, some time soon (${what})`;
  const marks = [
    { quote: "4 days", kind: "length", value: "4 days" },
    { quote: "Rome", kind: "stop", value: "Rome, IT" },
    { quote: query, kind: "context", value: "" },
    { quote, kind, value },
  ];
  const request = { language: "en", kind: "itinerary", marks, selected_agents: [], reasoning: "" };
  recorded.set(query, { request });
  const { run } = await draftOf(query);
  const { requirements, checks, days, budget, summary } = run.plan;

  expect(requirements.filter(({ status }) => status === "unread")).toMatchObject([{ quote }]);
  expect(checks).toContainEqual(expect.objectContaining({ name: "request_met", passed: false }));
  expect(run.trip_constraints).toMatchObject({ days: 4, travellers: null, budget: null });
  expect(days.map(({ place }) => place)).toEqual(["Rome", "Rome", "Rome", "Rome"]);
  expect(JSON.stringify([days, budget?.limit, summary, run.trip_constraints])).not.toMatch(trace);
});
