import { expect, test } from "vitest";
import { soundTrip } from "../plan.fixture.ts";
import { renderCalendar } from "./calendar.ts";
import { headingsFor } from "./headings.ts";
import { renderHtml } from "./html.ts";
import { wordingFor } from "./labels.ts";
import { renderMarkdown } from "./markdown.ts";
import { whatIsWrong } from "./requirements.ts";
import { summarizePlan } from "./summary.ts";

const asked = (status, quote, detail) => ({
  kind: "other",
  source: "request",
  status,
  quote,
  detail,
});
const REQUIREMENTS = [
  asked("met", "four days", "The plan has 4 days."),
  asked("unread", "somewhere Gran likes", "No place was read from it."),
  asked("unchecked", "uses a wheelchair", "No source says."),
  asked("unmet", "business class", "It is too dear."),
  asked("unmet", "business class", "It is too dear."),
  asked("set_aside", "we did Spain", "That is in the past."),
];
const REQUEST_MET = { name: "request_met", passed: false, detail: "Two wishes fell short." };
const OVER = { name: "within_budget", passed: false, detail: "It is $900 over." };

const plan = (changes = {}) => ({
  ...soundTrip().plan,
  summary: "A fine trip.",
  requirements: REQUIREMENTS,
  checks: [REQUEST_MET, OVER],
  ...changes,
});

test.each([renderMarkdown, renderHtml, summarizePlan])(
  "%o leads with each shortfall, once, and has what is unchecked later",
  (render) => {
    const text = render(plan());
    expect(text).toMatch(
      /Not met.*“business class”.*too dear[^]*Not understood.*Gran.*No place[^]*A fine trip[^]*\$900 over[^]*not checked[^]*wheelchair/,
    );
    expect(text.match(/business class/g)).toHaveLength(1);
    expect(text).not.toMatch(/request_met|four days|Spain/);
  },
);

test("what is wrong has a breach, an overrun and another failure once each", () => {
  const breach = { ...asked("unmet", "A room cap", "The room is too dear."), source: "policy" };
  const subject = plan({
    requirements: [asked("unmet", "under $100", OVER.detail), breach],
    checks: [
      REQUEST_MET,
      OVER,
      { name: "within_policy", passed: false, detail: breach.detail },
      { name: "stay_every_night", passed: false, detail: "Night 2 has no stay." },
    ],
  });
  expect(whatIsWrong(subject)).toEqual([
    "The room is too dear.",
    "“under $100”: It is $900 over.",
    "Night 2 has no stay.",
  ]);
  expect(whatIsWrong(subject, ["under $100"])).toHaveLength(2);
});

test("request_met is shown when it fails with no shortfall to show", () => {
  const subject = plan({ requirements: REQUIREMENTS.slice(0, 1) });
  expect(renderMarkdown(subject)).toContain(REQUEST_MET.detail);
  expect(summarizePlan(subject)).toContain(REQUEST_MET.detail);
});

test("the calendar's first day, and no other, opens with them", () => {
  const calendar = renderCalendar(plan(), { id: "run_1", stamp: "2027-01-01T00:00:00Z" });
  const [first, ...others] = calendar.replaceAll("\r\n ", "").match(/^DESCRIPTION:.*/gm);
  expect(first).toMatch(/^DESCRIPTION:Not met: “business class”.*Gran.*wheelchair/);
  expect(others.join()).not.toContain("business class");
});

test("the summary stays one short paragraph, and counts what it leaves out", () => {
  const long = (at) => `${at} ${"words\n".repeat(500)}`;
  const requirements = ["unread", "unchecked"].flatMap((status) =>
    Array.from({ length: 50 }, (_, at) => asked(status, long(at), long(at))),
  );
  const summary = summarizePlan(plan({ requirements }));
  expect(summary).toMatch(/^[^\n]*\(\+47\) A fine trip[^\n]*\(\+47\)\.$/);
  expect(summary.length).toBeLessThan(1500);
});

test.each(["shortfalls", "unmet", "unread", "unchecked"])("%s is in every language", (name) => {
  const languages = ["en", "es", "fr", "de", "it", "pt", "ru", "hi", "ja", "zh", "ko", "ar"];
  const labels = languages.map((language) =>
    (name === "shortfalls" ? headingsFor(language) : wordingFor(language).label)(name),
  );
  expect(new Set([name, ...labels]).size).toBe(languages.length + 1);
  expect(labels.at(-1)).toMatch(/\p{Script=Arabic}/u);
});
