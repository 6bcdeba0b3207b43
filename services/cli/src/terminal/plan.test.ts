import { stripVTControlCharacters } from "node:util";
import { suppliedPlan } from "@tripmate/travel/render/supplied.fixture";
import { expect, test } from "vitest";
import { renderForTerminal } from "./plan.ts";

const lists = ["route", "flights", "stays", "weather", "checks", "gaps", "assumptions", "changes"];

const planSaying = (text) => ({
  ...Object.fromEntries(lists.map((name) => [name, []])),
  kind: "itinerary",
  language: "en",
  amended: false,
  title: text,
  summary: text,
  recommendations: [text],
  days: [
    {
      day: 1,
      date: null,
      place: text,
      activities: [{ name: text, kind: "sight", note: text, url: null, source: null }],
    },
  ],
  budget: {
    currency: "USD",
    items: [
      { category: "food", amount: 40, basis: text, source: { kind: "estimate", name: text } },
    ],
    total: 40,
    limit: null,
    lowest_total: 40,
  },
});

test("escape sequences in a plan's text change nothing on the screen", () => {
  const screen = { width: 80, colour: true };
  const hostile = "Old\u001b[2J\u001b]0;title\u0007 \u202eTown\r";
  expect(renderForTerminal(planSaying(hostile), screen)).toBe(
    renderForTerminal(planSaying("Old Town"), screen),
  );
});

test("an offer has where to book it and its alternatives, and its text obeys no escape", () => {
  const screen = { width: 200, colour: false };
  const text = renderForTerminal(suppliedPlan("ac\u001b[2Jme"), screen);
  expect(text).toBe(renderForTerminal(suppliedPlan("acme"), screen));
  expect(text).toMatch(/Book: https:\/\/acme\.example\/book\S+\n {4}◦ Or: acme — \+\$40/);
});

test("lines fit the screen, and colour adds nothing but colour", () => {
  const plan = planSaying("a long walk by the river ".repeat(6));
  const plain = renderForTerminal(plan, { width: 40, colour: false });
  const coloured = renderForTerminal(plan, { width: 40, colour: true });

  expect(plain.split("\n").filter((line) => line.length > 40)).toEqual([]);
  expect(coloured).not.toBe(plain);
  expect(stripVTControlCharacters(coloured)).toBe(plain);
});
