// Choosing and scheduling, with every slot full of offers. No fleet and no tool takes part.
import type { Brief, Stop, Venue } from "@tripmate/contracts";
import { composeByRules } from "@tripmate/itinerary/by-rules";
import { asked, tripWith, type Inventory } from "@tripmate/itinerary/offers.fixture";
import { hoursReader } from "@tripmate/itinerary-agent/opening-hours";
import type { Trip } from "@tripmate/itinerary/trip";
import { clockTime } from "@tripmate/travel/clock";
import { briefWith, place, stopsOf } from "@tripmate/travel/plan.fixture";
import { Dice } from "../chaos/dice.ts";
import { median, round, type BenchOptions } from "./measure.ts";

const OPTIONS_PER_SLOT = 50;
const HOME = place("Lille", "FR", 50.63, 3.06);
const STOPS = [
  place("Lyon", "FR", 45.76, 4.84),
  place("Nice", "FR", 43.7, 7.27),
  place("Bordeaux", "FR", 44.84, -0.58),
];
const LENGTHS = { days_14: [5, 4, 5], days_60: [20, 20, 20] };
const WARM_UP_RUNS = 5;
const CUISINES = [
  "french",
  "italian",
  "thai",
  "indian",
  "greek",
  "japanese",
  "mexican",
  "lebanese",
];
const OPEN_DAYS = ["Mo-Su", "Mo-Su", "Tu-Su", "Mo-Sa", "We-Mo", "Tu-Sa"];
const TABLE_HOURS = [
  "07:00-23:00",
  "07:00-15:00",
  "11:30-22:30",
  "12:00-14:30,19:00-22:30",
  "18:00-23:00",
];
const SIGHT_HOURS = [
  "09:00-17:00",
  "10:00-18:00",
  "09:30-19:00",
  "14:00-18:00",
  "09:00-12:30,14:00-18:00",
];
/** Where the limit lies between the cheapest trip and the one that would be chosen with none. */
const BUDGETS = { no_limit: null, tight: 0.3, impossible: -0.1 };

function inventoryOf(seed: number): Inventory {
  const dice = new Dice(seed, "offers");
  const whole = (low: number, high: number) => Math.round(dice.between(low, high));
  const many = <Offer>(make: () => Offer) => Array.from({ length: OPTIONS_PER_SLOT }, make);
  const around = ({ place: { latitude, longitude } }: Stop) => ({
    latitude: latitude + dice.between(-0.03, 0.03),
    longitude: longitude + dice.between(-0.04, 0.04),
  });
  return {
    journeys: () =>
      many(() => ({
        mode: dice.pick(["flight", "train", "train", "bus", "taxi", "car"] as const),
        departs: clockTime(whole(72, 260) / 12),
        hours: whole(6, 36) / 4,
        price: whole(25, 400),
      })),
    stays: (stop) =>
      many(() => ({
        price: whole(40, 500),
        sleeps: whole(1, 4),
        min_nights: whole(1, 6),
        stars: whole(1, 5),
        breakfast: dice.pick([true, false]),
        forbids: dice.pick([[], ["pets"]]),
        at: around(stop),
      })),
    restaurants: (stop) =>
      many(() => ({
        price: whole(6, 70),
        at: around(stop),
        cuisines: [dice.pick(CUISINES)],
        opening_hours: `${dice.pick(OPEN_DAYS)} ${dice.pick(TABLE_HOURS)}`,
      })),
    sights: (stop) =>
      many(() => ({
        price: dice.pick([0, whole(5, 30)]),
        at: around(stop),
        opening_hours: `${dice.pick(OPEN_DAYS)} ${dice.pick(SIGHT_HOURS)}`,
      })),
  };
}

function briefOf(lengths: number[]): Brief {
  const stops = stopsOf(STOPS.map((stop, at) => ({ place: stop, days: lengths[at] ?? 1 })));
  const requirements = [
    asked({ kind: "must_allow", name: "pets" }),
    ...CUISINES.slice(2, 5).map((name) => asked({ kind: "cuisine", name })),
  ];
  return briefWith(HOME, stops, { start_date: "2027-04-01", requirements });
}

/** As the itinerary agent does on getting the offers. */
async function readHours({ brief, findings, today }: Trip): Promise<void> {
  for (const [at, { sights, restaurants = [] }] of (
    findings.itinerary_agent?.places ?? []
  ).entries()) {
    const venues: Venue[] = [...restaurants, ...sights.flatMap(({ offer }) => offer ?? [])];
    const stop = brief.stops[at];
    const read = stop && (await hoursReader(venues, stop, brief, today));
    for (const venue of venues) Object.assign(venue, read?.(venue));
  }
}

async function withCpuMs<Result>(work: () => Result | Promise<Result>) {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { result, ms: (user + system) / 1000 };
}

async function measure(lengths: number[], seed: number) {
  const trip = tripWith(briefOf(lengths), inventoryOf(seed));
  const hours = await withCpuMs(() => readHours(trip));
  const { total = 0, lowest_total = 0 } = composeByRules(trip).budget ?? {};
  const results = [];
  for (const [budget, share] of Object.entries(BUDGETS)) {
    const budget_limit =
      share === null ? null : Math.round(lowest_total + (total - lowest_total) * share);
    const { result: plan, ms } = await withCpuMs(() =>
      composeByRules({ ...trip, brief: { ...trip.brief, budget_limit } }),
    );
    const failed = plan.checks.filter(({ passed }) => !passed).map(({ name }) => name);
    const spent = budget_limit ? (plan.budget?.total ?? 0) / budget_limit : 1;
    results.push({ budget, ms, failed, spent });
  }
  return { hoursMs: hours.ms, results };
}

/** Each run has another inventory. The process is warmed up on some that are not counted. */
export async function planning({ runs = 10 }: BenchOptions) {
  for (let run = 1; run <= WARM_UP_RUNS; run++) await measure(LENGTHS.days_14, -run);
  const report: Record<string, object> = {};
  for (const [name, lengths] of Object.entries(LENGTHS)) {
    const measured = [];
    for (let seed = 1; seed <= runs; seed++) measured.push(await measure(lengths, seed));
    const all = measured.flatMap(({ results }) => results);
    const byBudget = Object.keys(BUDGETS).map((budget) => {
      const own = all.filter((result) => result.budget === budget);
      const times = own.map(({ ms }) => ms);
      const figures = {
        cpu_ms_median: round(median(times)),
        cpu_ms_most: round(Math.max(...times)),
        least_share_of_limit: round(Math.min(...own.map(({ spent }) => spent))),
        failed_checks: [...new Set(own.flatMap(({ failed }) => failed))].join(),
      };
      return [budget, figures] as const;
    });
    const reading_hours_ms = round(median(measured.map(({ hoursMs }) => hoursMs)));
    report[name] = { ...Object.fromEntries(byBudget), reading_hours_ms };
  }
  return report;
}
