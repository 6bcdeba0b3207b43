// The budget, added up from what the finished plan shows.
import type {
  Activity,
  Brief,
  Leg,
  Money,
  PlanBudget,
  PlanDay,
  Source,
  Stay,
} from "@tripmate/contracts";
import { uncosted } from "@tripmate/travel/costs";
import { BY_DISTANCE } from "@tripmate/travel/legs";
import { formatMoney, roundMoney } from "@tripmate/travel/money";
import { describeParty } from "@tripmate/travel/party";
import { counted, listed } from "@tripmate/travel/render/text";
import { allOf, isBooked } from "@tripmate/travel/requirements";
import { JOURNEY_THERE } from "@tripmate/travel/render/totals";
import { sum } from "@tripmate/travel/sum";
import { categoryOf } from "./choosing/journeys.ts";
import { outgoings, type Item } from "./choosing/outgoings.ts";
import type { ChosenTrip, Trip } from "./trip.ts";
import type { FilledDay } from "./visit.ts";

interface Charged {
  cost?: Money | undefined;
  price?: Money | null | undefined;
  option_id?: string | undefined;
  source: Source | null;
}

const amountOf = (parts: readonly Charged[]) => sum(parts.map(({ cost }) => cost?.amount ?? 0));
const isQuoted = ({ option_id, price }: Charged) => Boolean(option_id && price);

/** An item is only as firm as its least firm part. */
function itemOf(
  category: string,
  parts: readonly Charged[],
  basis: string,
  estimated: Source,
): Item {
  const quoted = parts.filter(isQuoted).flatMap(({ source }) => source ?? []);
  const name = listed([...new Set(quoted.map((source) => source.name))]);
  const amount = amountOf(parts);
  const [first] = quoted;
  if (!first) return { category, amount, basis, source: estimated };
  if (quoted.length === parts.length) {
    return { category, amount, basis, source: { ...first, name } };
  }
  const partly = `${basis}, ${parts.length - quoted.length} of them estimated`;
  return { category, amount, basis: partly, source: estimated };
}

function fareItem(category: "flights" | "intercity", legs: readonly Leg[], brief: Brief): Item {
  const own = legs.filter((leg) => categoryOf(leg) === category);
  const journeys = counted(own.length, category === "flights" ? "flight" : "journey");
  return itemOf(category, own, `${describeParty(brief)} × ${journeys}`, BY_DISTANCE);
}

/** Stays at one price are written together. */
function stayBasis(stays: readonly Stay[], currency: string): string {
  const rateOf = ({ units = 1, nights, cost }: Stay) => ({
    units,
    rate: roundMoney((cost?.amount ?? 0) / units / nights, currency),
  });
  const groups = new Map<string, { units: number; rate: number; nights: number }>();
  for (const stay of stays) {
    const key = JSON.stringify(rateOf(stay));
    groups.set(key, { ...rateOf(stay), nights: stay.nights + (groups.get(key)?.nights ?? 0) });
  }
  const written = [...groups.values()].map(({ units, nights, rate }) =>
    [counted(units, "room"), counted(nights, "night"), formatMoney(rate, currency)].join(" × "),
  );
  return written.join(" + ");
}

function withTickets(allowance: Item, sights: readonly Activity[], brief: Brief): Item {
  const paid = sights.map((sight) => ({ ...sight, source: sight.offer_source ?? sight.source }));
  const basis = `${describeParty(brief)} × ${counted(paid.length, "ticket")}`;
  const tickets = itemOf("activities", paid, basis, BY_DISTANCE);
  if (allowance.amount === 0) return tickets;
  if (tickets.amount === 0) return allowance;
  return {
    ...allowance,
    amount: allowance.amount + tickets.amount,
    basis: `${allowance.basis} + ${basis}`,
  };
}

function leftOutOf({ brief, legs }: Trip): string[] {
  const excluded = uncosted(brief).map((what) => {
    const isPaid = (what === "flights" || what === "stays") && isBooked(brief.requirements, what);
    return `${what}, which ${isPaid ? "are booked" : "the budget leaves out"}`;
  });
  return [
    ...(brief.origin || uncosted(brief).includes("flights") ? [] : [JOURNEY_THERE]),
    ...excluded,
    ...(legs.length > 0 ? ["meals on the way"] : []),
    "visas",
    "insurance",
    "shopping",
  ];
}

/** Every cost, whether or not the budget counts it. Null when the trip cannot be costed. */
export function costsOf(
  trip: ChosenTrip,
  filled: readonly FilledDay[],
  days: readonly PlanDay[],
): Item[] | null {
  const { brief, findings, choice } = trip;
  const { tariff, legs, stays } = choice;
  const { currency } = tariff;
  const guide = findings.budget_agent?.places[0]?.source;
  if (!tariff.isCosted || !guide) return null;

  const activities = days.flatMap((day) => day.activities).filter(({ cost }) => cost);
  const meals = activities.filter(({ kind }) => kind === "meal");
  const tickets = activities.filter(({ kind }) => kind === "sight");
  const { transport, allowance, sections } = outgoings(trip, filled, tariff, choice.estimatesIn);
  return [
    fareItem("flights", legs, brief),
    fareItem("intercity", legs, brief),
    itemOf("stays", stays, stayBasis(stays, currency), guide),
    itemOf("food", meals, `${describeParty(brief)} × ${counted(meals.length, "meal")}`, guide),
    transport,
    withTickets(allowance, tickets, brief),
    ...sections,
  ]
    .filter(({ amount }) => amount > 0)
    .map((item) => ({ ...item, amount: roundMoney(item.amount, currency) }));
}

/** What is still to be paid, whether or not the budget counts it. */
export function unpaidOf({ requirements }: Brief, costs: readonly Item[]): number {
  const booked: string[] = allOf(requirements, "booked").map(({ what }) => what);
  const unpaid = costs.filter(({ category }) => !booked.includes(category));
  return sum(unpaid.map(({ amount }) => amount));
}

export function budgetOf(trip: ChosenTrip, costs: readonly Item[]): PlanBudget {
  const { brief, choice } = trip;
  const { tariff, stays } = choice;
  const { currency } = tariff;
  const items = costs.filter(({ category }) => tariff.counts(category));
  const total = roundMoney(sum(items.map(({ amount }) => amount)), currency);
  const whole_total = roundMoney(unpaidOf(brief, costs), currency);
  const limit = currency === brief.currency ? brief.budget_limit : null;
  const isCheapest = limit !== null && total > limit && !choice.isHeld;
  return {
    currency,
    items,
    total,
    ...(whole_total > total && { whole_total }),
    limit,
    lowest_total: isCheapest ? total : Math.min(total, choice.lowestTotal),
    style: choice.style,
    ...(choice.estimatesIn !== choice.style && { estimates_in: choice.estimatesIn }),
    nights: sum(stays.map(({ nights }) => nights)),
    left_out: leftOutOf(trip),
  };
}
