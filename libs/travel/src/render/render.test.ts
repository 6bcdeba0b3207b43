import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { soundTrip } from "../plan.fixture.ts";
import { renderCalendar } from "./calendar.ts";
import { renderHtml } from "./html.ts";
import { wordingFor } from "./labels.ts";
import { renderMarkdown } from "./markdown.ts";
import { summarizePlan } from "./summary.ts";

const plan = (changes = {}) => ({ ...soundTrip().plan, ...changes });
const headings = (changes) => renderMarkdown(plan(changes)).match(/(?<=^## ).*/gm);
const tagsOf = (html) => html.match(/<\/?\w+/g);
const OPTIONS = { id: "run_1", stamp: "2027-01-01T00:00:00Z" };
const OVER = [{ name: "within_budget", passed: false, detail: "It is $900 over." }];

function planSaying(text) {
  const { stays, days, budget } = plan();
  return plan({
    title: text,
    summary: text.replaceAll("\n\n", "\n"),
    recommendations: [text],
    requirements: ["unmet", "unchecked"].map((status) => ({ status, quote: text, detail: text })),
    stays: [{ ...stays[0], name: text, note: text, url: "https://stay.example/a_(b)" }],
    days: [{ ...days[0], title: text, notes: [text] }],
    budget: { ...budget, items: [{ ...budget.items[0], basis: text }] },
  });
}

test("sections without content are left out, and failures come first", () => {
  expect(headings({ flights: [], stays: [], budget: null, checks: OVER })).toEqual([
    "Summary",
    "Failed checks",
    "Day-by-day itinerary",
    "Recommendations",
    "Sources",
  ]);
});

test("headings follow the plan's language, or else are English", () => {
  expect(headings({ language: "es-MX" })).toContain("Presupuesto");
  expect(headings({ language: "sw" })).toContain("Budget");
  expect(wordingFor("ja").day(3)).toBe("3日目");
});

test("amended and unverified are marked, and sources are credited", () => {
  const stays = [{ ...plan().stays[0], source: null }];
  const markdown = renderMarkdown(plan({ amended: true, stays }));
  expect(markdown).toContain("# 4 days in Japan (amended)");
  expect(markdown).toContain("Tokyo Inn (unverified)");
  expect(markdown).toContain("[Wikivoyage](https://guide.example/Japan)");
});

test("ordinary prose has no backslashes", () => {
  const summary = "St. Mark's (free!) is #1 - see it, R&R, 5 > 3, snake_case: $20 + tip.";
  expect(renderMarkdown(plan({ summary }))).not.toContain("\\");
});

test("text adds no element to the Markdown or the HTML", () => {
  const pieces =
    "<b> </script> [a](b) ! * _ ` | # - + 1. 2) > ~ \\ &lt; = http://a.io www.a.io a@b.io x";
  const piece = fc.constantFrom(...pieces.split(" "), " ", "\n", "\r", "    ");
  const texts = fc.array(piece, { minLength: 1, maxLength: 8 }).map((parts) => parts.join(""));
  const tags = (text) => {
    const subject = planSaying(text);
    return [tagsOf(marked.parse(renderMarkdown(subject))), tagsOf(renderHtml(subject))];
  };
  const plain = tags("plain");
  const holds = fc.property(texts, (text) => {
    fc.pre(text.trim() !== "");
    expect(tags(text)).toEqual(plain);
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});

test("only web addresses become links, and control characters go", () => {
  const stays = [{ ...plan().stays[0], name: "Inn\u001b[2J", url: "javascript:alert(1)" }];
  for (const render of [renderMarkdown, renderHtml]) {
    expect(render(plan({ stays }))).not.toContain("javascript");
    expect(render(plan({ stays }))).not.toContain("\u001b");
  }
});

test("the calendar has each day and stay, and text cannot add an event", () => {
  const lines = renderCalendar(plan({ title: "x\r\nBEGIN:VEVENT" }), OPTIONS).split("\r\n");
  expect(lines.filter((line) => line === "BEGIN:VEVENT")).toHaveLength(6);
  expect(lines).toContain("DTSTART;VALUE=DATE:20270401");
  expect(lines).toContain("DTEND;VALUE=DATE:20270405");
});

test("a plan without dates needs a start date to become a calendar", () => {
  const undated = plan({ days: plan().days.map((day) => ({ ...day, date: null })) });
  expect(renderCalendar(undated, OPTIONS)).toBeNull();
  expect(renderCalendar(undated, { ...OPTIONS, startDate: "2027-12-31" })).toContain("20280103");
});

test("the one-paragraph summary has the total and the failed checks", () => {
  expect(summarizePlan(plan({ checks: OVER }))).toMatch(/^[^\n]*\$1,900[^\n]*\$900 over[^\n]*$/);
});
