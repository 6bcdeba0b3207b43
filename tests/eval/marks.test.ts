import { describe, expect, it } from "vitest";
import { markFeedback } from "./mark-feedback.ts";
import { markTrip } from "./mark-trip.ts";
import { summarize } from "./scores.ts";

const COORDINATES = { Rome: [41.9, 12.5], Florence: [43.8, 11.3], Paris: [48.9, 2.3] };
const DAYS = [
  ["Rome", "Colosseum", "Vatican Museums"],
  ["Rome", "Pantheon"],
  ["Florence", "Uffizi Gallery"],
  ["Florence"],
];

/** A parked run. Each day is its place, then its sights. */
function runWith({ days = DAYS, start = 13, party = 2, style = "mid-range", ...rest } = {}) {
  const {
    read,
    plan,
    run,
    room = 100,
    checks = { request_met: true, within_budget: false },
  } = rest;
  return {
    guardrail: { allowed: true },
    error: null,
    approval: { notice: null },
    trip_constraints: {
      origin: { name: "Cologne" },
      destinations: ["Rome", "Florence"].map((name) => ({ name, country: "IT" })),
      budget: { amount: 900, currency: "EUR", scope: "total" },
      days: days.length,
      travellers: null,
      style: null,
      ...read,
    },
    plan: {
      kind: "itinerary",
      summary: `A trip for ${party} travellers.`,
      route: [...new Set(days.map(([place]) => place))].map((name) => {
        const [latitude, longitude] = COORDINATES[name];
        return { name, role: "stop", latitude, longitude };
      }),
      days: days.map(([place, ...sights], at) => ({
        day: at + 1,
        date: `2027-05-${start + at}`,
        place,
        activities: sights.map((name) => ({ name, kind: "sight", hours: 2 })),
      })),
      flights: [{ from: "Cologne", to: "Rome", mode: "flight" }],
      stays: [{ name: "Monti" }],
      budget: { style, items: [{ category: "stays", amount: room * (days.length - 1) }] },
      checks: Object.entries(checks).map(([name, passed]) => ({ name, passed })),
      ...plan,
    },
    ...run,
  };
}

const missed = (marks) => marks.filter(({ right }) => !right).map(({ metric }) => metric);

describe("a request", () => {
  const row = { origin: "Köln", destinations: ["Florence", "Roma"], budget: { amount: 900 } };
  const WRONG = ["requests_right", "wrong_unflagged"];
  const flagged = { checks: { request_met: false } };
  const toParis = { days: [["Rome"], ["Paris"]] };
  const countries = { destinations: [{ name: "Italy" }, { name: "France" }] };

  it.each([
    [{}, {}, []],
    [{ origin: "Frankfurt am Main" }, { read: { origin: { name: "Frankfurt" } } }, []],
    [{ days: 5 }, {}, ["days", ...WRONG]],
    [{ days: 5 }, flagged, ["days", "requests_right"]],
    [{ days: 5 }, { checks: { days: true } }, ["days", ...WRONG]],
    [{ days: 4, travellers: 2 }, { read: { days: null } }, []],
    [{ days: null, travellers: null }, { read: { days: null } }, []],
    [{ days: 4 }, { read: { days: 5 } }, ["days", ...WRONG]],
    [{ travellers: 3 }, {}, ["travellers", ...WRONG]],
    [{ budget: { amount: 900, currency: "USD" } }, {}, ["budget", ...WRONG]],
    [{ origin: null }, {}, ["origin", "places", ...WRONG]],
    [{ destinations: ["Rome"] }, {}, ["destinations", "places", ...WRONG]],
    [{}, { checks: { days: false } }, ["checks"]],
    [{}, { plan: { kind: "answer" } }, ["checks", ...WRONG]],
    [{}, { run: { plan: null, error: { code: "x" } } }, ["checks", "requests_right"]],
    [{}, { run: { guardrail: { allowed: false } } }, ["trips_allowed", "requests_right"]],
    [{ destinations: [] }, { read: { destinations: [] }, plan: { kind: "answer" } }, []],
    [{ plain: true }, {}, []],
    [{ plain: true }, flagged, ["plain_right"]],
    [{ start_date: "05-13", nights: { Rome: 2, Florence: 1 }, stops_within: ["IT"] }, {}, []],
    [{ start_date: "2028-05-13" }, {}, WRONG],
    [{ nights: { Florence: 2 } }, {}, WRONG],
    [{ stops_within: ["FR"] }, {}, WRONG],
    [{ in_order: true }, {}, WRONG],
    [{ in_order: true, destinations: ["Rome", "Florence"] }, {}, []],
    [{ in_order: true, destinations: ["Italy", "France"] }, { ...toParis, read: countries }, []],
    [{ in_order: true, destinations: ["France", "Italy"] }, { ...toParis, read: countries }, WRONG],
    [{ with_sights: ["uffizi", "the Pantheon"], without_sights: ["Pan"] }, {}, []],
    [{ with_sights: ["Uffizi", "Trevi"] }, {}, WRONG],
    [{ without_sights: ["Vatican"] }, {}, WRONG],
    [{ no_flights: true }, {}, WRONG],
    [{ no_flights: true }, { plan: { flights: [{ mode: "ground" }] } }, []],
  ])("with %j expected and %j found misses %j", (labels, found, metrics) => {
    expect(missed(markTrip({ ...row, ...labels }, runWith(found)))).toEqual(metrics);
  });

  it("that is missed shows the difference and what the run owned up to", () => {
    const requirements = [{ status: "met" }, { status: "unread" }];
    const run = runWith({ plan: { requirements }, run: { approval: { notice: "Not read" } } });
    const marks = [5, 4, 4, 4].flatMap((days, at) => markTrip({ days, line: at + 1 }, run));

    expect(summarize(marks).find(({ metric }) => metric === "wrong_unflagged")).toMatchObject({
      count: 1,
      share: 0.25,
      lower_is_better: true,
      misses: [
        {
          line: 1,
          expected: { days: 5 },
          got: { days: 4 },
          requirements: [{ status: "unread" }],
          notice: "Not read",
        },
      ],
    });
  });
});

describe("feedback", () => {
  const [MISS, CHANGE] = ["feedback_applied", "feedback_wrong_change"];
  const longer = { days: [...DAYS, ["Florence"]] };
  const reversed = { days: DAYS.toReversed() };
  const lighter = { days: DAYS.with(0, ["Rome", "Colosseum"]) };
  const moved = { days: lighter.days.with(1, ["Rome", "Pantheon", "Vatican Museums"]) };
  const moreRome = { days: DAYS.with(2, ["Rome"]) };
  const budget = (amount) => ({ read: { budget: { amount, currency: "EUR", scope: "total" } } });

  it.each([
    [{}, {}, []],
    [{}, lighter, [MISS, CHANGE]],
    [{}, { read: { style: "luxury" } }, [MISS, CHANGE]],
    [{}, { plan: { stays: [{ name: "Prati" }] } }, [MISS]],
    [{}, { run: { error: { code: "x" } } }, [MISS]],
    [{ days: 5 }, longer, []],
    [{ days: 5 }, {}, [MISS]],
    [{ days: 6 }, longer, [MISS, CHANGE]],
    [{ days: 5 }, { ...longer, party: 3 }, [CHANGE]],
    [{ days: 5 }, { run: { plan: null } }, [MISS]],
    [{ travellers: 3 }, { party: 3, ...lighter }, []],
    [{ travellers: 3 }, { party: 3, ...moreRome }, [CHANGE]],
    [{ origin: "Bonn" }, { read: { origin: { name: "Bonn" } } }, []],
    [{ start_date: "05-10" }, { start: 10 }, []],
    [{ start_date: "05-10" }, { start: 16 }, [MISS, CHANGE]],
    [{ stops: ["Florence", "Rome"] }, reversed, []],
    [{ stops: ["Florence", "Rome"] }, {}, [MISS]],
    [{ nights: { Rome: 3 } }, moreRome, []],
    [{ nights: { Rome: 1 } }, reversed, [CHANGE]],
    [{ budget: { amount: 500 } }, budget(500), []],
    [{ budget: { amount: 500 } }, budget(50), [MISS, CHANGE]],
    [{ style: "up" }, { style: "luxury", read: { style: "luxury" } }, []],
    [{ style: "down" }, { room: 80 }, []],
    [{ style: "up" }, {}, [MISS]],
    [{ style: "up" }, { style: "budget" }, [MISS, CHANGE]],
    [{ style: "up", days: 5 }, longer, [MISS]],
    [{ lighter_day: 1 }, lighter, []],
    [{ lighter_day: 1 }, {}, [MISS]],
    [{ lighter_day: 1 }, moved, [CHANGE]],
    [{ sight_on_day: { name: "Vatican", day: 2 } }, moved, []],
    [{ sight_on_day: { name: "Vatican", day: 2 } }, {}, [MISS]],
    [{ without_sights: ["Vatican"] }, lighter, []],
  ])("that should give %j and gave %j misses %j", (after, found, metrics) => {
    expect(missed(markFeedback({ after }, runWith(), runWith(found)))).toEqual(metrics);
  });
});
