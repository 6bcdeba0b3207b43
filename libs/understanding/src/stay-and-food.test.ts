// The sentences are model-written.
import { TripInput } from "@tripmate/contracts";
import { constraintsOf } from "@tripmate/reading/constraints";
import { useTools } from "@tripmate/tools/tools.fixture";
import { describe, expect, test } from "vitest";
import { applyStatements } from "./apply/index.ts";
import { BRIEF_TOOLS, buildBrief } from "./brief/brief.ts";
import { readFields } from "./fields/index.ts";
import { TODAY as today } from "./reading.fixture.ts";
import { reviseTrip } from "./revision/index.ts";
import { understand } from "./understand.ts";

const tools = useTools(BRIEF_TOOLS);
const EMPTY = { today, requirements: [], draft: null };
const read = async (text, model?) =>
  (await understand({ text, source: "request" }, EMPTY, { tools, model })).requirements;

function inShort(one) {
  const not = one.wanted === false ? "no " : "";
  if (one.kind === "other") return "unread";
  if (one.kind === "party") return one.children > 0 ? `ages ${one.child_ages}` : [];
  if (["context", "length", "section"].includes(one.kind) || one.name === "London") return [];
  const what = one.room_type ?? one.mode ?? one.name ?? one.count ?? one.style ?? one.what;
  return `${one.kind} ${not}${what}`;
}
const summary = (requirements) => requirements.flatMap(inShort).join("; ");

// prettier-ignore
test.each([
  ["we'd like to try Indian and Mexican food", "cuisine Indian; cuisine Mexican"],
  ["cuisines: Chinese, Italian", "cuisine Chinese; cuisine Italian"],
  ["must have sushi one night", "cuisine sushi"],
  ["WE WANT TO EAT THAI AT LEAST ONCE", "cuisine Thai"],
  ["a Korean BBQ and a good French restaurant", "cuisine Korean; cuisine French"],
  ["an Italian dinner on day 2", "cuisine Italian; event dinner"],
  ["no Chinese food", "avoid Chinese food"],
  ["I can't eat seafood", "avoid seafood"],
  ["allergic to seafood", "need allergy"],
  ["good food, vegan", "interest food; need vegan"],
  ["we want to try Thai massage", "unread"],
  ["an entire apartment", "room_type entire"],
  ["we want the whole flat", "room_type entire"],
  ["our own place please", "room_type entire"],
  ["rent a villa", "room_type entire"],
  ["an Airbnb to ourselves", "room_type entire"],
  ["a private room", "room_type private"],
  ["two private rooms, no dorms", "room_type private; rooms 2; room_type no shared"],
  ["not a shared room", "room_type no shared"],
  ["an apartment or a private room", "room_type no shared"],
  ["a dorm bed is fine", ""],
  ["I don't mind dorms", ""],
  ["we've booked a villa", "booked stays"],
  ["a hotel or an apartment", "unread"],
  ["we're bringing our dog", "must_allow pets"],
  ["pet-friendly hotel", "must_allow pets"],
  ["the cat stays at home", ""],
  ["somewhere we can smoke", "must_allow smoking"],
  ["must allow parties, visitors and children under 10", "must_allow parties; must_allow visitors; must_allow children"],
  ["no smoking allowed", "unread"],
  ["we don't smoke", "unread"],
  ["I have a guide dog", "need assistance dog"],
  ["hoping to get some Vietnamese", "cuisine Vietnamese"],
  ["a 2-bed flat", "room_type entire"],
  ["I'd rather not sleep in a dormitory", "room_type no shared"],
  ["rooms should not be shared", "room_type no shared"],
  ["we plan on having visitors", "must_allow visitors"],
  ["avoid cabs and Ubers", "mode no taxi"],
  ["2 adults and 2 kids, one is vegan", "ages ; need vegan"],
  ["no taxis", "mode no taxi"],
  ["we won't be self-driving", "mode no car"],
  ["we do not plan to drive ourselves", "mode no car"],
  ["I'm not planning on flying", "mode no flight"],
  ["we don't intend to take taxis", "mode no taxi"],
  ["we plan to drive", "mode car"],
  ["we require accommodations that allow pets", "must_allow pets"],
  ["we'd like rooms that are not shared", "room_type no shared"],
  ["2 adults and kids aged 4 and 9", "ages 4,9"],
  ["2 adults and kids aged four and nine", "ages 4,9"],
  ["2 adults and 2 kids. The kids are 4 and 9", "ages 4,9"],
  ["2 adults and a baby", "ages 0"],
  ["with our 15-year-old", "ages 15"],
  ["with my six year old daughter", "ages 6"],
  ["with a toddler", "ages 2"],
  ["with our 18-month-old", "ages 1"],
  ["me and my twins, aged 5", "ages 5,5"],
  ["with a 4 year old and a 9 year old", "ages 4,9"],
])("reads: %s", async (words, expected) => {
  const requirements = await read(`4 days in London. ${words}`);
  expect(summary(requirements)).toBe(expected);
  expect(constraintsOf(requirements)).toMatchObject({ days: 4, destinations: [{ name: "London" }] });
});

test("a people's name is a cuisine only beside a word of food", async () => {
  expect(summary(await read("Indian food in London"))).toBe("cuisine Indian");
  expect(summary(await read("an Italian holiday"))).not.toContain("cuisine");
});

test("an age that a word stands for is owned up to", async () => {
  const party = (await read("London with a toddler")).find(({ kind }) => kind === "party");
  expect(party.notes).toContain('Party: "a toddler" is taken as aged 2.');
});

test("fields take the place of what the query says of the same thing", async () => {
  const requirements = await read("London. Thai food, a private room, somewhere we can smoke");
  const trip = TripInput.parse({
    cuisines: ["Indian food", "Greek"],
    stay: { room_type: "entire", must_allow: ["Dogs"] },
    avoid_modes: ["taxi"],
  });
  const setting = { ...EMPTY, requirements };
  expect(summary(applyStatements(await readFields(trip, setting, tools), "trip", setting))).toBe(
    "room_type entire; must_allow pets; cuisine Indian; cuisine Greek; mode no taxi",
  );
});

describe("feedback", () => {
  const ASKED = "4 days in London for 2 adults. Indian food, a whole flat, with our dog";
  const [FOOD, FLAT, DOG] = ["cuisine Indian", "room_type entire", "must_allow pets"];

  async function revise(feedback) {
    const requirements = await read(ASKED);
    const brief = await buildBrief(
      { requirements, today, language: "en", wants_trip: true },
      null,
      tools,
    );
    const trip_constraints = constraintsOf(requirements);
    const state = {
      brief,
      trip_constraints,
      plan: null,
      request: { today },
      decision: { feedback },
      selected_agents: [],
    };
    return reviseTrip({ state, tools, agents: [] });
  }

  // prettier-ignore
  test.each([
    ["add a Thai meal", "At least one meal is to be Thai.", [FOOD, FLAT, DOG, "cuisine Thai"]],
    ["no Indian after all", "Left out: Indian food.", [FLAT, DOG, "avoid Indian food"]],
    ["we don't need Indian food", "No meal need be Indian.", [FLAT, DOG]],
    ["no Chinese food", "Left out: Chinese food.", [FOOD, FLAT, DOG, "avoid Chinese food"]],
    ["make it a private room", "Each stay is to be a private room.", [FOOD, DOG, "room_type private"]],
    ["no dorms", "Each stay is not to be a shared room.", [FOOD, FLAT, DOG, "room_type no shared"]],
    ["a dorm bed is fine", "Any type of room will do.", [FOOD, DOG]],
    ["the hotel must allow smoking", "The stays are to allow smoking.", [FOOD, FLAT, DOG, "must_allow smoking"]],
    ["the dog stays at home", "The stays need not allow pets.", [FOOD, FLAT]],
    ["we're not bringing the dog", "The stays need not allow pets.", [FOOD, FLAT]],
    ["our 6-year-old is coming too", "The children's ages are: 6.", [FOOD, FLAT, DOG, "ages 6"]],
  ])("%s", async (feedback, change, inForce) => {
    const { changes, brief, notice } = await revise(feedback);
    expect(changes, notice).toContain(change);
    expect(summary(brief.requirements)).toBe(inForce.join("; "));
  });
});

// prettier-ignore
test.each([
  ["Indian and Thai food", "cuisine", "Indian, Thai", "cuisine Indian; cuisine Thai"],
  ["nothing Chinese", "cuisine", "no Chinese", "avoid Chinese food"],
  ["spicy food", "cuisine", "Indian", "unread"],
  ["no bunks", "room_type", "no shared", "room_type no shared"],
  ["a sea view", "room_type", "entire", "unread"],
  ["with the dog", "must_allow", "pets", "must_allow pets"],
  ["with a balcony", "must_allow", "smoking", "unread"],
  ["a toddler", "children", "1", "ages 2"],
  ["our 18-month-old", "child_ages", "18 months", "ages 1"],
])("a model's mark on %s is held against its quote", async (quote, kind, value, expected) => {
  const model = { ask: async () => ({ language: "en", marks: [{ quote, kind, value }] }) };
  expect(summary(await read(quote, model))).toBe(expected);
});
