import type {
  Activity,
  Brief,
  BudgetFindings,
  Leg,
  Meal,
  Place,
  Plan,
  Source,
  Stop,
} from "@tripmate/contracts";
import type { Subject } from "./checks/check.ts";
import { HOUR, momentOf } from "./clock.ts";
import { accessOf, withTimes } from "./journey-times.ts";
import { planLegs } from "./legs.ts";
import { sum } from "./sum.ts";

const GUIDE: Source = { kind: "live", name: "Wikivoyage", url: "https://guide.example/Japan" };

export function place(name: string, country: string, latitude: number, longitude: number): Place {
  const rest = { region: null, time_zone: "UTC", currency: "USD", population: null };
  return { name, kind: "city", country, country_name: country, latitude, longitude, ...rest };
}

export const DELHI = place("Delhi", "IN", 28.61, 77.21);
export const TOKYO = place("Tokyo", "JP", 35.68, 139.69);
export const KYOTO = place("Kyoto", "JP", 35.01, 135.77);

export function stopsOf(stays: { place: Place; days: number }[]): Stop[] {
  return stays.map(({ place, days }, index) => ({
    place,
    destination: place.name,
    first_day: 1 + sum(stays.slice(0, index).map((earlier) => earlier.days)),
    days,
    nights: index === stays.length - 1 ? days - 1 : days,
  }));
}

/** An undated trip for two, with no limit and no wishes. */
export function briefWith(origin: Place | null, stops: Stop[], rest: Partial<Brief> = {}): Brief {
  return {
    kind: "itinerary",
    wants_trip: rest.kind !== "answer",
    requirements: [],
    language: "en",
    origin,
    stops,
    start_date: null,
    month: null,
    days: sum(stops.map(({ days }) => days)),
    travellers: 2,
    style: "mid-range",
    business: false,
    currency: "USD",
    budget_limit: null,
    wishes: { include: [], avoid: [], stays: [], notes: [] },
    assumptions: [],
    gaps: [],
    ...rest,
  };
}

/** Two days at each stop, in April 2027. */
export function briefFor(origin: Place | null, places: Place[], rest: Partial<Brief> = {}): Brief {
  const stops = stopsOf(places.map((stop) => ({ place: stop, days: 2 })));
  const terms = { start_date: "2027-04-01", month: 4, budget_limit: 3000 };
  return briefWith(origin, stops, { ...terms, ...rest });
}

const daily = (room: number) => ({ room, food: room / 2, transport: 10, activities: 10 });

export const PRICES: BudgetFindings = {
  currency: "USD",
  per_usd: 1,
  places: ["Tokyo", "Kyoto"].map((name) => ({
    place: name,
    prices: { budget: daily(40), "mid-range": daily(100), luxury: daily(400) },
    source: GUIDE,
  })),
  feasible: true,
  lowest_total: 1500,
  gaps: [],
};

export function sight(name: string, start = "15:00", end = "17:00"): Activity {
  return { name, kind: "sight", note: null, url: null, source: GUIDE, hours: 2, start, end };
}

function doing(kind: Activity["kind"], name: string, start = "", end = ""): Activity {
  return { name, kind, note: null, url: null, source: null, start, end };
}

const meal = (name: Meal, start: string, end: string) => ({
  ...doing("meal", name, start, end),
  meal: name,
});

function departingAtNine(leg: Leg): Leg {
  const { before, after } = accessOf(leg);
  const departs = momentOf(leg.day, "09:00");
  const arrives = departs + leg.hours * HOUR;
  return withTimes(leg, { setsOff: departs - before, departs, arrives, ready: arrives + after });
}

/** Four days in Tokyo and Kyoto that pass every check. Each call gives a copy to break. */
export function soundTrip(): Subject & { plan: Plan } {
  const brief = briefFor(DELHI, [TOKYO, KYOTO]);
  const legs = planLegs(brief, []).map(departingAtNine);
  const travel = (day: number) =>
    legs
      .filter((leg) => leg.day === day)
      .map((leg) => doing("travel", "Travel", leg.departs, leg.arrives));
  const wholeDay = [
    meal("breakfast", "08:00", "08:40"),
    sight("Senso-ji", "10:00", "12:00"),
    meal("lunch", "12:45", "13:45"),
    meal("dinner", "19:15", "20:30"),
  ];
  const blank = { area: null, note: null, url: null, source: GUIDE };
  const options = ["Tokyo", "Kyoto"].map((name) => ({
    ...blank,
    place: name,
    kind: "hotel" as const,
    name: `${name} Inn`,
    price: null,
  }));
  const known = (town: string, names: string[]) => ({
    place: town,
    tips: [],
    sights: names.map((name) => ({ ...blank, name, tags: [], hours: 2, at: null })),
  });
  const places = [known("Tokyo", ["Senso-ji", "Meiji Shrine"]), known("Kyoto", ["Gion"])];
  const plan: Plan = {
    kind: "itinerary",
    title: "4 days in Japan",
    language: "en",
    summary: "Tokyo (2 days) and Kyoto (2 days), for food & temples.",
    route: [],
    flights: legs,
    stays: options.map((stay, index) => ({ ...stay, first_day: index * 2 + 1, nights: 2 - index })),
    weather: [],
    days: [
      { day: 1, date: "2027-04-01", place: "Tokyo", activities: travel(1) },
      { day: 2, date: "2027-04-02", place: "Tokyo", activities: wholeDay },
      { day: 3, date: "2027-04-03", place: "Kyoto", activities: [...travel(3), sight("Gion")] },
      { day: 4, date: "2027-04-04", place: "Kyoto", activities: travel(4) },
    ],
    budget: {
      currency: "USD",
      items: [
        { category: "flights", amount: 1600, basis: "2 × $800", source: GUIDE },
        { category: "stays", amount: 300, basis: "3 × $100", source: GUIDE },
      ],
      total: 1900,
      limit: 3000,
      lowest_total: 1500,
    },
    recommendations: ["Carry cash."],
    checks: [],
    gaps: [],
    assumptions: [],
    changes: [],
    amended: false,
  };
  const findings = {
    flight_agent: { legs: structuredClone(legs), gateways: [], gaps: [] },
    hotel_agent: { options, gaps: [] },
    budget_agent: PRICES,
    itinerary_agent: { places, holidays: [], gaps: [] },
  };
  const requested = ["Tokyo", "Kyoto"];
  return { plan, brief, findings, requested, legs: structuredClone(legs), today: "2027-01-04" };
}
