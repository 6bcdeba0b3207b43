import { roster } from "@tripmate/agent/roster.fixture";
import { useStore } from "@tripmate/testing/redis";
import { renderMarkdown } from "@tripmate/travel/render/markdown";
import { expect, test } from "vitest";
import { scriptedModel } from "@tripmate/models/scripted-model.fixture";
import { draftPlan } from "./draft.ts";
import { failuresOf, sightsOf, useTrips } from "./state.fixture.ts";

const store = useStore();
const { tools, stateFor } = useTrips();
const TRIP = { route: { Tokyo: 1, Kyoto: 2 } };

function reply(sights, prose = {}) {
  const days = sights.map((names, index) => ({ day: index + 1, sights: names, note: "" }));
  return { content: JSON.stringify({ days, title: "Japan", summary: "", tips: [], ...prose }) };
}
const SOUND = [["Senso-ji"], ["Gion"], ["Nijo Castle"]];
const KANSAI = { route: { Osaka: 1, Kyoto: 2 } };
const MENDED = [["Osaka Castle"], ["Gion"], ["Nijo Castle"]];
const MUDDLED = [["Gion"], ["Kinkaku-ji"], ["Kinkaku-ji"]];

async function compose(sketch, ...replies) {
  const { model, requests } = await scriptedModel(store(), ...replies);
  const { plan } = await draftPlan({ roster, state: await stateFor(sketch), tools, model });
  return { plan, requests };
}

test("a sound choice takes one call, and unknown sights are unverified", async () => {
  const sights = [["senso ji (Asakusa, 2 h)"], ["Moon Tower"], ["Gion"]];
  const { plan, requests } = await compose(TRIP, reply(sights));
  expect(requests.map(({ question }) => question)).toEqual(["itinerary"]);
  expect(sightsOf(plan)).toEqual(["Senso-ji", "Moon Tower", "Gion"]);
  expect(renderMarkdown(plan)).toContain("Moon Tower (unverified)");
  expect(failuresOf(plan)).toEqual([]);
});

test("failures go back to the model", async () => {
  const { plan, requests } = await compose(KANSAI, reply(MUDDLED), reply(MENDED));
  expect(requests[1].data.problems.join()).toContain("Gion is in Kyoto");
  expect(failuresOf(plan)).toEqual([]);
});

test("after two corrections the best attempt is shown with its failures", async () => {
  const short = reply(MENDED.slice(0, 2));
  const { plan } = await compose(KANSAI, reply(MUDDLED), short, reply(MUDDLED));
  expect(failuresOf(plan)).toEqual(["day_count"]);
  expect(plan.days).toHaveLength(3);
});

test("a budget that no choice of sights can meet is not sent back", async () => {
  const { plan } = await compose({ ...TRIP, budget_limit: 5 }, reply(SOUND));
  expect(failuresOf(plan)).toEqual(["within_budget", "request_met"]);
});

test("sums, links, flights, hotels and visa rules in the model's prose are dropped", async () => {
  const summary =
    "Temples and tea. It is only $12. That is 900 EUR. Book at https://bad.example. " +
    "Take JL 740. Sleep at Hotel Imaginary. No visa is needed. A fine 9-day trip.";
  const tips = ["It fits your budget.", "Go early."];
  const { plan } = await compose(TRIP, reply(SOUND, { summary, tips }));
  expect(plan.summary.split("\n\n")[1]).toBe("Temples and tea.");
  expect(plan.recommendations[0]).toBe("Go early.");
});

test("an answer keeps the model's paragraph but not its visa rules", async () => {
  const content = JSON.stringify({
    title: "",
    summary: "Enjoy Peru. No visa is needed.",
    tips: [],
  });
  const question = { kind: "answer", query: "Do I need a visa for Peru?", route: { Peru: 1 } };
  const { plan } = await compose(question, { content });
  expect(plan.summary).toMatch(/^Enjoy Peru.\n\nWhether you need a visa for Peru depends/);
});

test("the plan is in the request's language", async () => {
  const prose = { title: "Japón", summary: "Templos y jardines." };
  const { plan, requests } = await compose({ ...TRIP, language: "es" }, reply(SOUND, prose));
  expect(requests[0].data.language).toBe("Spanish");
  expect(renderMarkdown(plan)).toMatch(/^# Japón\n\n## Resumen\n\nTemplos y jardines.\n[^]*Día 1/);
});

test("the model is told what is closed, and a closed sight that it chooses is replaced", async () => {
  const tuesday = { route: { Paris: 1 }, start_date: "2027-03-02" };
  const { plan, requests } = await compose(tuesday, reply([["Louvre", "Eiffel Tower"]]));
  expect(requests[0].data.days[0].closed).toContain("Louvre");
  expect(sightsOf(plan)).not.toContain("Louvre");
  expect(sightsOf(plan).length).toBeGreaterThan(1);
});
