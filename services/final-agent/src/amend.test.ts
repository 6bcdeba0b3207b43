import { roster } from "@tripmate/agent/roster.fixture";
import { useStore } from "@tripmate/testing/redis";
import { renderMarkdown } from "@tripmate/travel/render/markdown";
import { expect, test } from "vitest";
import { scriptedModel } from "@tripmate/models/scripted-model.fixture";
import { amendPlan } from "./amend.ts";
import { draftPlan } from "@tripmate/itinerary-agent/draft";
import { sightsOf, useTrips } from "@tripmate/itinerary-agent/state.fixture";
import { tripOf } from "@tripmate/itinerary/trip";

const team = roster.builtIn;
const store = useStore();
const { tools, stateFor } = useTrips();

function reply(sights) {
  const days = sights.map((name, index) => ({ day: index + 1, sights: [name], note: "Stroll." }));
  const summary = "Old streets await. Osaka is for eating.";
  return { content: JSON.stringify({ days, title: "Kansai", summary, tips: [] }) };
}

/** Drafts two days in Kyoto and one in Osaka with a model, then amends them to `sketch`. */
async function amendTo(sketch, ...replies) {
  const first = reply(["Gion", "Nijo Castle", "Dotonbori"]);
  const { model, requests } = await scriptedModel(store(), first, ...replies);
  const state = await stateFor({ route: { Kyoto: 2, Osaka: 1 } });
  const { plan: draft, findings } = await draftPlan({ roster, state, tools, model });
  const before = tripOf({ ...state, findings }, team);
  const after = tripOf({ ...(await stateFor(sketch)), findings }, team);
  const { plan } = await amendPlan({ before, after, draft, team, changes: [] }, tools, model);
  return { plan, requests };
}

test("dropping a stop needs no model call, and what the model said of it goes too", async () => {
  const { plan } = await amendTo({ route: { Kyoto: 2 } });
  expect(sightsOf(plan)).toEqual(["Gion", "Nijo Castle"]);
  expect(plan.summary).toContain("Old streets await.");
  expect(renderMarkdown(plan)).not.toContain("Osaka");
});

test("a wish in free text goes to the model with the current days", async () => {
  const sketch = { route: { Kyoto: 2, Osaka: 1 }, wishes: { notes: ["something golden"] } };
  const { plan, requests } = await amendTo(sketch, reply(["Gion", "Kinkaku-ji", "Dotonbori"]));
  expect(requests[1].data.requirements).toEqual([
    { kind: "party", quote: "2 travellers" },
    { kind: "wish", quote: "something golden" },
  ]);
  expect(requests[1].data.current[1]).toEqual({ day: 2, sights: ["Nijo Castle"] });
  expect(sightsOf(plan)).toContain("Kinkaku-ji");
});
