import { JourneyOffer, PlaceOffer, StayOffer } from "@tripmate/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readReply } from "./reply.ts";

const read = (search, options) =>
  readReply(search, { content: [], structuredContent: { options } });
const eur = (amount) => ({ amount, currency: "EUR" });

const FIELDS = {
  search_journeys: [
    ["id", 7, "7"],
    ["id", " A/b ", " A/b "],
    ["name", " Red\n\u001b\u202eArrow\u{e0041} ", "Red Arrow"],
    ["name", "😀".repeat(200), `${"😀".repeat(59)}…`],
    ["price", { amount: "1,200.50", currency: " eur" }, eur(1200.5)],
    ["price", eur("12,50"), eur(12.5)],
    ["price", eur(0), eur(0)],
    ...[-1, "", "free", 1e15, null, true].map((amount) => ["price", eur(amount), undefined]),
    ["price", 30, undefined],
    ["seats", "4", 4],
    ...[0, 1.5, null].map((seats) => ["seats", seats, 1]),
    ["mode", "Flight", "flight"],
    ["mode", "Self-driving", "car"],
    ["mode", "cable car", undefined],
    ...["9:05", "09:05:00", "9:05 AM", "2027-04-03T09:05:00+02:00"].map((time) => [
      "departs",
      time,
      "09:05",
    ]),
    ["arrives", "12:10 am", "00:10"],
    ["arrives", "9:05pm", "21:05"],
    ...["25:00", "2027-04-03T09:05:00Z", 905].map((time) => ["arrives", time, undefined]),
    ["hours", "1.5", 1.5],
    ["hours", -2, undefined],
    ["url", "https://a.example", "https://a.example"],
    ["url", "https://a.example/a b", "https://a.example/a%20b"],
    ["url", "javascript:alert(1)", undefined],
    ["url", `https://a.example/${"a".repeat(1000)}`, undefined],
  ],
  search_stays: [
    ["sleeps", 0, 2],
    ["min_nights", "3.0", 3],
    ["room_type", "Entire home/apt", "entire"],
    ["room_type", "private_room", "private"],
    ["forbids", "No pets & No smoking; Parties", ["pets", "smoking", "parties"]],
    ["forbids", ["pets", null], ["pets"]],
    ["breakfast", "Yes", true],
    ["at", { latitude: "41.9", longitude: -12 }, { latitude: 41.9, longitude: -12 }],
    ["at", { latitude: 91, longitude: 12 }, undefined],
  ],
  search_places: [
    ["cuisines", "Indian; Thai,Indian", ["Indian", "Thai"]],
    ["wheelchair", "yes", true],
    ["wheelchair", "no", false],
    ["wheelchair", "limited", undefined],
    ["opening_hours", "Mo-Fr 09:00-17:00;\nSa off", "Mo-Fr 09:00-17:00; Sa off"],
    ["opening_hours", "Mo 09:00-17:00; ".repeat(40), undefined],
  ],
};

test.each(Object.entries(FIELDS))(
  "the fields of %s are read as people write them",
  (search, cases) => {
    for (const [field, written, meant] of cases) {
      const [option] = read(search, [{ id: "a", name: "A", [field]: written }]).options;
      expect(option[field], `${field}: ${JSON.stringify(written)}`).toEqual(meant);
    }
  },
);

test("an option without an id or a name is counted, and a repeated id keeps the first", () => {
  const flawed = [
    null,
    "text",
    { id: "b" },
    { id: "c", name: "\u202e" },
    { id: "d".repeat(201), name: "D" },
  ];
  const reply = read("search_places", [
    { id: 1, name: "First" },
    ...flawed,
    { id: "1", name: "Second" },
  ]);
  expect(reply).toEqual({ options: [{ id: "1", name: "First" }], unusable: 5, unread: 0 });
});

test("options may come as JSON text, after a sentence", () => {
  const texts = ["Found one.", '{"options": [{"id": "a", "name": "A"}]}'];
  const content = texts.map((text) => ({ type: "text", text }));
  expect(readReply("search_places", { content }).options).toEqual([{ id: "a", name: "A" }]);
});

test.each([
  ["search_journeys", JourneyOffer],
  ["search_stays", StayOffer],
  ["search_places", PlaceOffer],
])(
  "whatever the other fields of %s hold, an option survives and fits the contract",
  (search, Offer) => {
    const Option = Offer.omit({ source: true, seen_at: true, usd: true }).strict();
    const awkward = fc.string({
      unit: fc.constantFrom(..."a1:,;. \n\0\u202e\u2066\u2028😀", "\ud83d"),
    });
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      awkward,
      fc.constantFrom(...FIELDS[search].map(([, written]) => written)),
      fc.record({ amount: fc.double(), currency: fc.constant("usd") }),
    );
    const fields = Object.fromEntries(Object.keys(Option.shape).map((name) => [name, value]));
    const written = fc.record({
      ...fields,
      id: awkward.map((id) => `i${id}`),
      name: awkward.map((name) => `${name}n`),
    });
    const property = fc.property(written, (given) => {
      const [option] = read(search, [given]).options;
      const {
        id,
        name,
        price,
        url,
        cuisines = [],
        forbids = [],
        opening_hours,
      } = Option.parse(option);
      expect(id).toBe(given.id);
      const texts = [name, url, opening_hours, ...cuisines, ...forbids].join("");
      expect(texts).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028]/u);
      expect(price?.amount ?? 0).toBeGreaterThanOrEqual(0);
      expect(read(search, [option]).options).toEqual([option]);
    });
    fc.assert(property, { seed: 15, numRuns: 100 });
  },
);
