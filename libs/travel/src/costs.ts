import {
  type Brief,
  type BudgetFindings,
  type DailyPrices,
  type Findings,
  isSection,
  type Leg,
  type PlanBudget,
  type Stop,
  TravelStyle,
} from "@tripmate/contracts";
import { fareUsd } from "./fares.ts";
import { BY_DISTANCE } from "./legs.ts";
import { formatMoney, roundEstimate, roundMoney } from "./money.ts";
import { counted } from "./render/text.ts";
import { allOf, isBooked, lastOf } from "./requirements.ts";
import { sum } from "./sum.ts";

type UnitPrices = Pick<BudgetFindings, "currency" | "per_usd" | "places">;
type Item = PlanBudget["items"][number];
type PricedStop = Stop & Omit<UnitPrices["places"][number], "place">;

interface Trip {
  brief: Brief;
  prices: UnitPrices;
  stops: PricedStop[];
  legs: readonly Leg[];
  findings: Findings;
}

/** As asked for, or else two to a room, except that colleagues do not share. */
export function roomsFor(brief: Pick<Brief, "travellers" | "business" | "requirements">): number {
  const { travellers, business, requirements } = brief;
  return (
    lastOf(requirements, "rooms")?.count ?? (business ? travellers : Math.ceil(travellers / 2))
  );
}

/** A class of hotel that was asked for holds, whatever style the rest is costed in. */
export function roomStyle({ requirements }: Brief, style: TravelStyle): TravelStyle {
  return lastOf(requirements, "hotel_class")?.style ?? style;
}

/** What is paid for already, or lies outside the budget, and so is not costed. */
export function uncosted({ requirements }: Brief): string[] {
  const booked = (["flights", "stays"] as const).filter((what) => isBooked(requirements, what));
  const excluded = allOf(requirements, "budget_excludes").map(({ cost }) => cost);
  return [...new Set([...booked, ...excluded])];
}

function fareItem({ brief, prices, stops, legs }: Trip, mode: Leg["mode"], style: TravelStyle) {
  const ofMode = legs.filter((leg) => leg.mode === mode);
  const fares = ofMode.map((leg) => {
    const stop = stops.find(({ place }) => place.name === leg.to) ?? stops.at(-1);
    return fareUsd(leg, style, (stop?.prices["mid-range"].room ?? 0) / prices.per_usd);
  });
  const each = roundEstimate(sum(fares) * prices.per_usd);
  const journeys = counted(ofMode.length, mode === "flight" ? "flight" : "journey");
  const party = counted(brief.travellers, "traveller");
  return {
    category: mode === "flight" ? "flights" : "intercity",
    amount: each * brief.travellers,
    basis: `${party} × ${formatMoney(each, prices.currency)} for ${journeys}`,
    source: BY_DISTANCE,
  };
}

/** The unit price is the mean over the stops, rounded first so that the basis multiplies out. */
function dailyItem({ brief, prices, stops }: Trip, kind: keyof DailyPrices, style: TravelStyle) {
  const isRoom = kind === "room";
  const lengthOf = (stop: Stop): number => (isRoom ? stop.nights : stop.days);
  const length = sum(stops.map(lengthOf));
  const spent = sum(stops.map((stop) => stop.prices[style][kind] * lengthOf(stop)));
  const each = length === 0 ? 0 : roundEstimate(spent / length);
  const units = isRoom ? roomsFor(brief) : brief.travellers;
  return {
    category: isRoom ? "stays" : kind,
    amount: each * units * length,
    basis: [
      counted(units, isRoom ? "room" : "traveller"),
      counted(length, isRoom ? "night" : "day"),
      formatMoney(each, prices.currency),
    ].join(" × "),
    source: stops[0]?.source ?? BY_DISTANCE,
  };
}

/** What the agents' own sections cost, whatever the style. A cost with no rate is left out. */
function sectionItems({ findings, prices: { currency, per_usd } }: Trip): Item[] {
  return Object.values(findings)
    .filter(isSection)
    .flatMap(({ title, costs }) =>
      costs.flatMap(({ category, usd, ...cost }): Item[] => {
        const converted = usd === null ? null : roundEstimate(usd * per_usd);
        const amount = cost.currency === currency ? cost.amount : converted;
        if (amount === null) return [];
        const basis = `${title}: ${formatMoney(cost.amount, cost.currency)}`;
        const source = { kind: "estimate" as const, name: title, url: null };
        return [{ category, amount: roundMoney(amount, currency), basis, source }];
      }),
    );
}

function itemsIn(trip: Trip, style: TravelStyle): Item[] {
  const items = [
    fareItem(trip, "flight", style),
    fareItem(trip, "ground", style),
    dailyItem(trip, "room", roomStyle(trip.brief, style)),
    dailyItem(trip, "food", style),
    dailyItem(trip, "transport", style),
    ...(trip.brief.business ? [] : [dailyItem(trip, "activities", style)]),
    ...sectionItems(trip),
  ];
  const leftOut = uncosted(trip.brief);
  return items.filter(({ amount, category }) => amount > 0 && !leftOut.includes(category));
}

/** What the party's rooms cost for an average night. */
export function nightlyCost({ stops }: Brief, items: readonly Item[]): number {
  const nights = sum(stops.map((stop) => stop.nights));
  const rooms = items.find(({ category }) => category === "stays");
  return rooms ? rooms.amount / nights : 0;
}

/**
 * Costs the trip in the best style, not above the one asked for, that fits the limits; in the
 * cheapest when none does. Null when a stop has no prices, since a part would pass for the whole.
 */
export function costTrip(
  brief: Brief,
  prices: UnitPrices,
  legs: readonly Leg[],
  findings: Findings = {},
): PlanBudget | null {
  const stops = brief.stops.flatMap((stop) => {
    const found = prices.places.find(({ place }) => place === stop.place.name);
    return found ? [{ ...stop, prices: found.prices, source: found.source }] : [];
  });
  if (stops.length === 0 || stops.length < brief.stops.length) return null;

  const costIn = (style: TravelStyle) => {
    const items = itemsIn({ brief, prices, stops, legs, findings }, style);
    const total = sum(items.map(({ amount }) => amount));
    return { style, items, total: roundMoney(total, prices.currency) };
  };
  const comparable = prices.currency === brief.currency;
  const limit = comparable ? brief.budget_limit : null;
  const nightly = (comparable ? brief.nightly_limit : null) ?? Infinity;
  const cheapest = costIn("budget");
  const allowed = TravelStyle.options.slice(0, TravelStyle.options.indexOf(brief.style) + 1);
  const best = allowed
    .map(costIn)
    .findLast(
      ({ total, items }) => total <= (limit ?? Infinity) && nightlyCost(brief, items) <= nightly,
    );
  return { currency: prices.currency, ...(best ?? cheapest), limit, lowest_total: cheapest.total };
}
