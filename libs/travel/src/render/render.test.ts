import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { soundTrip } from "../plan.fixture.ts";
import { renderHtml } from "./html.ts";
import { wordingFor } from "./labels.ts";
import { renderMarkdown } from "./markdown.ts";
import { summarizePlan } from "./summary.ts";
import { suppliedPlan } from "./supplied.fixture.ts";

const plan = (changes = {}) => ({ ...soundTrip().plan, ...changes });
const headings = (changes) => renderMarkdown(plan(changes)).match(/(?<=^## ).*/gm);
const tagsOf = (html) => html.match(/<\/?\w+/g);
const OVER = [{ name: "within_budget", passed: false, detail: "It is $900 over." }];

function planSaying(text) {
  const { flights, stays, days, budget } = suppliedPlan(text);
  return plan({
    flights,
    title: text,
    summary: text.replaceAll("\n\n", "\n"),
    recommendations: [text],
    requirements: ["unmet", "unchecked"].map((status) => ({ status, quote: text, detail: text })),
    stays: [stays[0], { ...stays[1], name: text, note: text, url: "https://stay.example/a_(b)" }],
    days: [{ ...days[1], title: text, notes: [text] }],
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
  fc.assert(holds, { seed: 1, numRuns: 200 });
});

test("only web addresses become links, and control characters go", () => {
  const hostile = { name: "Inn\u001b[2J", url: "javascript:alert(1)" };
  const [offered, listed] = suppliedPlan().stays;
  const alternatives = offered.alternatives.map((other) => ({ ...other, ...hostile }));
  const stays = [
    { ...offered, ...hostile, alternatives },
    { ...listed, ...hostile },
  ];
  for (const render of [renderMarkdown, renderHtml]) {
    expect(render(plan({ stays }))).not.toContain("javascript");
    expect(render(plan({ stays }))).not.toContain("\u001b");
  }
});

test("a price says who quoted it, when and where to book, or that it is an estimate", () => {
  const markdown = renderMarkdown(suppliedPlan());
  expect(markdown).toMatch(/Tokyo — 09:00–06:30 \+1 day · Flight · acme/);
  expect(markdown).toContain(
    [
      "$400 a night · $800 · acme, seen 4 Jan 2027, 09:00 UTC · [Book](https://acme.example/book?a=%281%29)",
      "  - **Or:** [acme](https://acme.example/other) — +$40 · acme",
      "  - **Or:** [Cheaper](https://acme.example/other) — −$12.50 · acme",
    ].join("\n"),
  );
  expect(markdown).toMatch(/Tokyo → Kyoto.*\$90 \(estimate\)$/m);
});

test("a day has a line for each named thing, and one for its unnamed meals", () => {
  const markdown = renderMarkdown(suppliedPlan());
  expect(/### Day 2.*\n\n([^#]*)\n\n/.exec(markdown)[1].split("\n")).toEqual([
    "- **10:00–12:00:** Senso-ji (acme) — Open acme",
    "- **19:15–20:30:** Dinner: acme — acme · $30 a person (acme)",
    "- breakfast 08:00 · lunch 12:45",
  ]);
});

test("a journey names its two zones, and the day on which it ends", () => {
  const [day] = suppliedPlan().days;
  const flight = { ...day.activities[0], end: "06:30", end_day: 2, time_zone: "Asia/Kolkata" };
  expect(renderMarkdown(plan({ days: [{ ...day, activities: [flight] }] }))).toMatch(
    /09:00–06:30 \+1 day:\*\* Travel \(India.* → Japan.*\)/,
  );
});

test.each([renderMarkdown, renderHtml, summarizePlan])(
  "%o has what the total leaves out, the CO2e and OpenStreetMap's credit",
  (render) => {
    const supplied = suppliedPlan();
    const text = render(supplied);
    expect(text).toMatch(/Total[^(]*\$1,900[^]*Not included: acme, visas\./);
    expect(text).toContain("CO2e of the journeys (estimate): 2,600 kg.");
    expect(text).toContain("© OpenStreetMap contributors");
    expect(render(plan())).not.toMatch(/Not included|CO2e|OpenStreetMap/);

    supplied.budget.items[0].source = { kind: "estimate", name: "Distance", url: null };
    expect(render(supplied)).toContain("Total (estimate)");
  },
);

test.each(["es", "fr", "de", "it", "pt", "ru", "hi", "ja", "zh", "ko", "ar"])(
  "offers are described in %s",
  (language) => {
    const markdown = renderMarkdown({ ...suppliedPlan(), language });
    expect(markdown).not.toMatch(
      /seen|Book|Or:|Open acme|a night|a person\b|Not included|journeys/,
    );
    expect(markdown).not.toMatch(/perNight|perPerson|leftOut|emissions|alternative|book\]|open /);
    expect(markdown).toContain("$30");
  },
);

test("the one-paragraph summary has the total and the failed checks", () => {
  expect(summarizePlan(plan({ checks: OVER }))).toMatch(/^[^\n]*\$1,900[^\n]*\$900 over[^\n]*$/);
});
