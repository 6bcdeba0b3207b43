import { colord } from "colord";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { soundTrip } from "../plan.fixture.ts";
import { renderTravellersCalendar } from "./calendar.ts";
import { HARDEST_SURFACES, paletteOf, readColour } from "./colours.ts";
import { renderHtml } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { inPlainWords, rewordedSummary } from "./old-words.ts";
import { travellersLabels } from "./traveller-labels.ts";

const plan = (changes = {}) => ({ ...soundTrip().plan, ...changes });
const failed = (name, detail) => ({ name, passed: false, detail });
const asked = (source, status, quote, detail) => ({ kind: "other", source, status, quote, detail });

describe("a colour", () => {
  test.each([
    ["#0B6873", "#0b6873"],
    [" 0b6873; ", "#0b6873"],
    ["＃０b６８７３", "#0b6873"],
    ["'#f60'", "#ff6600"],
    ["Dark Slate-Grey", "#2f4f4f"],
    ["rgb(11, 104, 115)", "#0b6873"],
    ["11, 104, 115", "#0b6873"],
    ["11 104 115", "#0b6873"],
    ["1 10 11", "#010a0b"],
    ["0 0 0", "#000000"],
    ["255 0 0", "#ff0000"],
    ["10 20 30", "#0a141e"],
    ["hsl(0 100% 50%)", "#ff0000"],
  ])("typed as %j is %s", (typed, colour) => expect(readColour(typed)).toBe(colour));

  test.each(["", "our blue", "#12345", "transparent", "#ff000080", "300, 0, 0", "red}a{b:url(x)"])(
    "is not %j",
    (typed) => expect(readColour(typed)).toBeNull(),
  );

  test("leaves text readable on itself and on the page, in both themes", () => {
    const channel = fc.integer({ min: 0, max: 255 });
    const holds = fc.property(channel, channel, channel, (r, g, b) => {
      const { brand, onBrand, lightAccent, darkAccent } = paletteOf(colord({ r, g, b }).toHex());
      const pairs = [
        [onBrand, brand],
        [lightAccent, HARDEST_SURFACES.light],
        [darkAccent, HARDEST_SURFACES.dark],
      ];
      for (const [ink, ground] of pairs) {
        expect(colord(ink).contrast(ground)).toBeGreaterThanOrEqual(4.5);
      }
    });
    fc.assert(holds, {
      seed: 1,
      numRuns: 500,
      examples: [
        [255, 255, 255],
        [0, 0, 0],
        [255, 255, 0],
      ],
    });
  });
});

describe("the traveller's plan", () => {
  const reviewed = plan({
    requirements: [
      asked("request", "unmet", "business class", "It is too dear."),
      asked("request", "set_aside", "five days", 'Replaced by "SECRET shorter".'),
      asked("request", "set_aside", "in May", 'Replaced by "no, June".'),
      asked("answer", "met", "no, June", "Planned for June."),
      asked("feedback", "unread", "SECRET remark", "These words were not understood."),
      asked("policy", "unmet", "SECRET cap", "SECRET breach."),
    ],
    checks: [
      failed("within_policy", "SECRET breach."),
      failed("request_met", "SECRET remark."),
      failed("within_budget", "It is too dear."),
      failed("stay_every_night", "Night 2 has no stay."),
    ],
    gaps: [
      "Travel policy: SECRET rule.",
      'No place called "SECRET" is known.',
      "No source has weather for Kyoto.",
    ],
    assumptions: [
      "For the travel policy's sake, SECRET rooms.",
      'Party: "Ana and her SECRET" is counted as two people.',
      'Dates: "June" is taken to start on 1 June.',
    ],
    changes: ['Not applied: "SECRET question".', "The length is now 4 days, not 5 days."],
  });

  test("has nothing of the policy or of what approvers wrote, nor has its calendar", () => {
    const calendar = renderTravellersCalendar(reviewed, { id: "run_1", stamp: "2027-01-01" });
    expect(renderHtml(reviewed) + calendar).not.toMatch(/SECRET|[a-z]_[a-z]|Failed checks/);
    expect(calendar).toContain("business class");
  });

  test("says once where it is not as asked, also where an approver overruled the request", () => {
    const html = renderHtml(reviewed);
    expect(html).toMatch(
      /nothing is booked[^]*business class[^]*not checked[^]*five days.*changed in review/,
    );
    expect(html).toMatch(
      /Night 2 has no stay[^]*taken to start on 1 June[^]*No source has weather/,
    );
    expect(html).not.toMatch(/not 5 days|Not met[^“]*“five days/);
    expect(html.match(/too dear/g)).toHaveLength(1);
    expect(html).not.toContain("in May");
  });

  test("says that a booking has to be changed, also if only an approver spoke of it", () => {
    const moved = {
      ...asked("feedback", "unmet", "SECRET", "Change the booking."),
      kind: "booked",
    };
    const html = renderHtml(plan({ requirements: [moved] }));
    expect(html).toContain("Change the booking.");
    expect(html).not.toContain("SECRET");
  });

  test("is plain without branding, and a tenant's name stays text", () => {
    expect(renderHtml(plan())).not.toMatch(/<header|<img/);
    const branding = { name: "</title><script>A & B", colour: null, logo: null };
    const html = renderHtml(plan(), { branding });
    expect(html).not.toContain("<script");
    expect(html).toContain("<bdi>&#60;/title&#62;&#60;script&#62;A &#38; B</bdi>");
  });

  test("has its own words in every language, and Arabic runs from the right", () => {
    const languages = ["en", "es", "fr", "de", "it", "pt", "ru", "hi", "ja", "zh", "ko", "ar"];
    for (const name of [
      "nothingBooked",
      "draft",
      "pleaseNote",
      "notConfirmed",
      "addToCalendar",
      "firstDay",
    ]) {
      const labels = languages.map((language) => travellersLabels(language)(name));
      expect(new Set([name, ...labels]).size).toBe(languages.length + 1);
      expect(labels.at(-1)).toMatch(/\p{Script=Arabic}/u);
    }
    expect(renderHtml(plan({ language: "ar-EG" }))).toContain('<html lang="ar-EG" dir="rtl">');
    expect(renderHtml(plan({ language: "arn" }))).toContain('dir="ltr"');
  });
});

describe("a plan that was stored with inner words", () => {
  test.each([
    ["Tavily gave no answer: it refused the API key.", "The web was not searched for hotels."],
    [
      "OpenWeatherMap refused access (HTTP 401).",
      "Live weather from OpenWeatherMap was not available.",
    ],
    [
      "Wikivoyage is limiting requests (HTTP 429): it allows only 10 a minute.",
      "Sights and stays were not checked against Wikivoyage.",
    ],
    [
      "Frankfurter is unavailable (HTTP 503), so exchange rates are approximate, as of 2025-12-17.",
      "Exchange rates are approximate, as of 2025-12-17.",
    ],
    [
      "The guide server was not asked: it is disabled in TRIPMATE_MCP_CONFIG.",
      "Some details could not be looked up.",
    ],
    [
      "OpenStreetMap gave no sights in Rome: Overpass is unavailable (HTTP 504).",
      "OpenStreetMap could not be searched for sights in Rome.",
    ],
    [
      "Visas (visa_agent) is missing from this plan. items: is too long",
      "Visas is missing from this plan.",
    ],
    [
      "The atlas does not know the public holidays of Nepal.",
      "The public holidays of Nepal are not known.",
    ],
  ])("does not show %j", (old, plain) => {
    expect(renderMarkdown(plan({ gaps: [old] }))).toContain(`## Gaps\n\n- ${plain}\n`);
  });

  test("keeps words that only look like them", () => {
    const gaps = ["The embassy gave no reply: ask again.", "The model railway is closed."];
    expect(inPlainWords(plan({ gaps }))).toEqual(plan({ gaps }));
  });

  test("has no check's name in its approval's summary", () => {
    const summary =
      "Rome (amended). Failed checks: dates (Day 1 (Monday) is off.); within_budget (It is $9 over.). More.";
    expect(rewordedSummary(summary, ["dates", "within_budget"])).toBe(
      "Rome (amended). Failed checks: Day 1 (Monday) is off. It is $9 over. More.",
    );
  });
});
