import { useTools } from "@tripmate/tools/tools.fixture";
import { planLegs } from "@tripmate/travel/legs";
import { sum } from "@tripmate/travel/sum";
import { Evidence } from "@tripmate/reading/model/evidence";
import { PlaceFinder } from "@tripmate/reading/model/places";
import { describe, expect, test } from "vitest";
import { applyStatements } from "../apply/index.ts";
import { readFields } from "../fields/index.ts";
import { TODAY } from "../reading.fixture.ts";
import { understand } from "../understand.ts";
import { BRIEF_TOOLS, buildBrief } from "./brief.ts";

const tools = useTools([...BRIEF_TOOLS, "get_sights", "find_airports"]);
const BLANK = { today: TODAY, requirements: [], draft: null };

const briefOf = (requirements, draft = null) =>
  buildBrief({ requirements, today: TODAY, language: "en", wants_trip: true }, draft, tools);

async function plan(text) {
  return briefOf((await understand({ text, source: "request" }, BLANK, { tools })).requirements);
}

async function revise(brief, text) {
  const setting = { ...BLANK, requirements: brief.requirements, draft: { brief, plan: null } };
  const { requirements } = await understand({ text, source: "feedback" }, setting, { tools });
  return briefOf(requirements, brief);
}

const towns = ({ stops }) => stops.map(({ place }) => place.name).join(", ");
const nights = ({ stops }) => stops.map((stop) => stop.nights);
const ways = (brief) => planLegs(brief, []).map(({ by, mode }) => by ?? mode);
const unread = ({ requirements }) => requirements.filter(({ kind }) => kind === "other");

const RING = "Reykjavík, Vík í Mýrdal, Höfn, Egilsstaðir, Mývatn, Akureyri, Borgarnes";
const SHORT_RING = RING.replace("Mývatn, ", "");
const TRIANGLE = "Delhi, Agra, Jaipur";
const NAMINGS = [
  ["Iceland's ring road", RING, 10],
  ["Iceland ring road", RING, 10],
  ["the Ring Road in Iceland", RING, 10],
  ["Route 1", RING, 10],
  ["India's golden triangle", TRIANGLE, 7],
  ["Golden Triangle, India", TRIANGLE, 7],
  ["the Amalfi Coast", "Sorrento, Positano, Amalfi", 7],
  ["North Coast 500", "Inverness, Thurso, Durness, Ullapool", 7],
  ["NC500", "Inverness, Thurso, Durness, Ullapool", 7],
  ["the Baltics", "Vilnius, Riga, Tallinn", 8],
];

describe.each(NAMINGS)("%s is a route of its usual length", (name, stops, days) => {
  const expectRoute = (brief) => {
    expect([towns(brief), brief.days, unread(brief), brief.gaps]).toEqual([stops, days, [], []]);
  };
  test("to the rules", async () => expectRoute(await plan(`Plan a trip to ${name} for two`)));

  test("in trip.destinations", async () => {
    const statements = await readFields({ destinations: [name] }, BLANK, tools);
    expectRoute(await briefOf(applyStatements(statements, "trip", BLANK)));
  });

  test("in a model's mark", async () => {
    const claims = await new PlaceFinder(BLANK, tools).stop(name, new Evidence(name, "en"));
    const statements = claims.map((claim) => ({ ...claim, quote: name, offset: 0 }));
    expectRoute(await briefOf(applyStatements(statements, "request", BLANK)));
  });
});

describe("a touring route", () => {
  test.each([
    ["Iceland, 14 days, driving the ring road", RING.replace("Borg", "Stykkishólmur, Borg")],
    ["Ring Road for 10 days, starting in Reykjavik", RING],
    ["Golden Triangle from Delhi, 4 days", "Agra, Jaipur"],
    ["Golden Triangle and Udaipur, 10 days", `${TRIANGLE}, Udaipur`],
    ["3 nights in Rome, then 4 nights on the Amalfi Coast", "Rome, Positano, Amalfi"],
    ["Greek island hopping for a week", "Naxos, Santorini"],
    ["4 days in Paris and see the ring road", "Paris"],
  ])("%s", async (text, stops) => expect(towns(await plan(text))).toBe(stops));

  test("is driven, unless another way is asked for or the car is ruled out", async () => {
    const request = "Ring Road from London, 7 days";
    expect(ways(await plan(request))).toEqual(["flight", ...Array(5).fill("car"), "flight"]);
    expect(new Set(ways(await plan("Route 66, 15 days")))).toEqual(new Set(["car"]));
    expect(ways(await plan("Golden Triangle by train"))).toEqual(["train", "train"]);
    expect(ways(await plan("Ring Road, 7 days, no driving"))).toEqual(Array(5).fill("bus"));
  });

  test("that loops is left from the airport at its start", async () => {
    const brief = await plan("Golden Triangle from London");
    const gateways = await Promise.all(
      brief.stops.map(async ({ place }) => ({
        place: place.name,
        airport: (await tools.call("find_airports", place)).value.airports[0],
      })),
    );
    expect(planLegs(brief, gateways).at(-1)).toMatchObject({
      from: "Jaipur",
      from_airport: { iata: "DEL" },
      note: expect.stringContaining("by road from Jaipur back to the airport of Delhi"),
    });
  });

  test("says when the days are too few for it", async () => {
    expect((await plan("Iceland's ring road in 4 days")).gaps).toEqual([
      "Ring Road does not fit in 4 days: it needs at least 7, and usually gets 10. " +
        "The plan covers only Reykjavík and Vík í Mýrdal.",
    ]);
  });

  test("follows feedback, and keeps what that does not touch", async () => {
    const draft = await plan("Iceland's ring road from London");
    expect(nights(draft)).toEqual([1, 2, 2, 1, 1, 1, 1]);
    const shorter = await revise(draft, "make it 7 days");
    expect([towns(shorter), shorter.gaps]).toEqual([SHORT_RING, []]);
    expect((await revise(shorter, "make it 10 days")).stops).toEqual(draft.stops);

    const skipped = await revise(draft, "skip Akureyri");
    expect([towns(skipped), skipped.days]).toEqual([RING.replace("Akureyri, ", ""), 10]);
    expect(ways(skipped).slice(1, -1)).toEqual(Array(5).fill("car"));
    expect(towns(await revise(skipped, "make it 12 days"))).not.toContain("Akureyri");

    expect(nights(await revise(draft, "two more nights in Vik"))).toEqual([1, 4, 2, 1, 1, 1, 1]);
    expect((await revise(draft, "we are 4 people")).stops).toEqual(draft.stops);
  });

  test("can take a town's place through feedback", async () => {
    const draft = await plan("7 days in Rome");
    expect(towns(await revise(draft, "the Golden Triangle instead"))).toBe(TRIANGLE);
  });
});

test.each([
  ["10 days in Rajasthan, starting in Jaipur", /^Jaipur, .*Udaipur$/],
  ["10 days in Tuscany, starting in Florence and ending in Siena", /^Florence, .+, Siena$/],
  ["8 days in Jaipur, Rajasthan", /^Jaipur$/],
])(
  "a place that is only one end of a tour does not stand for its area: %s",
  async (text, stops) => {
    expect(towns(await plan(text))).toMatch(stops);
  },
);

describe("a country or a region stops where there is enough to see", () => {
  const list = (text) => text.split(/,\s+/);
  const LARGE = list(`France, Spain, United States, Italy, Turkey, Mexico, United Kingdom, Germany,
    Greece, Austria, Japan, Thailand, Portugal, Canada, China, India, Netherlands, Poland, Malaysia,
    Croatia, Morocco, Egypt, Vietnam, Indonesia, South Korea, Switzerland, Australia, Ireland,
    South Africa, Peru, Argentina, Brazil, New Zealand, Sri Lanka, Norway, Iceland, Scotland`);
  const SMALLER =
    list(`United Arab Emirates, Saudi Arabia, Hungary, Czechia, Denmark, Sweden, Finland,
    Belgium, Bulgaria, Romania, Albania, Serbia, Slovakia, Slovenia, Montenegro, Bosnia and Herzegovina,
    Estonia, Latvia, Lithuania, Luxembourg, Andorra, Malta, Cyprus, Armenia, Azerbaijan,
    Uzbekistan, Kazakhstan, Kyrgyzstan, Jordan, Israel, Oman, Qatar, Bahrain, Tunisia, Kenya, Tanzania,
    Namibia, Ghana, Mauritius, Maldives, Nepal, Taiwan, Hong Kong, Singapore, Philippines, Cambodia, Laos,
    Dominican Republic, Jamaica, Bahamas, Cuba, Aruba, Barbados, Puerto Rico, Costa Rica, Panama, Guatemala,
    Colombia, Ecuador, Chile, Uruguay, Bolivia, England, Wales, Northern Ireland, Cornwall, Lake District,
    Cotswolds, Brittany, Loire Valley, French Riviera, Corsica, Sardinia, Dolomites, Lake Garda, Bavaria,
    Black Forest, Swiss Alps, Tyrol, Catalonia, Costa del Sol, Costa Blanca, Canary Islands,
    Balearic Islands, Algarve, Azores, Peloponnese, Lapland, California, Florida, Texas, Hawaii,
    Riviera Maya, Tasmania, Queensland, Hokkaido, Ladakh`);

  /** The days of each trip that its stops' sights cannot fill, at five hours a day. */
  async function emptyDays(destination, days) {
    const statements = await readFields({ destinations: [destination], days }, BLANK, tools);
    const { stops } = await briefOf(applyStatements(statements, "trip", BLANK));
    const filled = stops.map(async ({ place, days: own }) => {
      const where = { place: place.name, country: place.country, near: place };
      const { sights } = (await tools.call("get_sights", where)).value;
      return Math.min(own, Math.floor(sum(sights.map(({ hours }) => hours)) / 5));
    });
    return { destination, empty: days - sum(await Promise.all(filled)) };
  }

  test.each([
    [14, LARGE],
    [7, SMALLER],
  ])("for all but the first and last of %d days", async (days, areas) => {
    const trips = [];
    for (const area of areas) trips.push(await emptyDays(area, days));
    expect(trips.filter(({ empty }) => empty > 2)).toEqual([]);
  });
});
