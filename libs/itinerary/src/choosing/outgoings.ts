// What is spent beside journeys, stays and meals: getting about, sights, and other agents' sections.
import { isSection, type PlanBudget, type Stop, type TravelStyle } from "@tripmate/contracts";
import { BY_DISTANCE } from "@tripmate/travel/legs";
import { formatMoney, roundEstimate, roundMoney } from "@tripmate/travel/money";
import { adultPrices, describeParty } from "@tripmate/travel/party";
import { counted } from "@tripmate/travel/render/text";
import { sum } from "@tripmate/travel/sum";
import { isDayTrip } from "../timetable/day.ts";
import { sightsAt, type Trip } from "../trip.ts";
import type { FilledDay, Visit } from "../visit.ts";
import type { Tariff } from "./tariff.ts";

export type Item = PlanBudget["items"][number];

/** A day trip or a theme park costs this many usual days of activities more. */
const OUTING_EXTRA = 1.5;

/** What the party pays at a sight that has a price. */
export function ticketsAt({ offer }: Visit, { brief }: Trip, tariff: Tariff): number | undefined {
  const price = offer && tariff.priceOf(offer);
  return price === undefined ? undefined : price * brief.travellers;
}

/** What the agents' own sections cost, whatever the style. A cost with no rate is left out. */
function sectionItems({ findings }: Trip, { currency, perUsd }: Tariff): Item[] {
  return Object.values(findings)
    .filter(isSection)
    .flatMap(({ title, costs }) =>
      costs.flatMap(({ category, usd, ...cost }): Item[] => {
        const converted = usd === null ? null : roundEstimate(usd * perUsd);
        const amount = cost.currency === currency ? cost.amount : converted;
        if (amount === null) return [];
        const basis = `${title}: ${formatMoney(cost.amount, cost.currency)}`;
        const source = { kind: "estimate" as const, name: title, url: null };
        return [{ category, amount: roundMoney(amount, currency), basis, source }];
      }),
    );
}

/** Daily allowances and the sections' costs. A stop whose sights all have prices needs no allowance for them. */
export function outgoings(
  trip: Trip,
  days: readonly FilledDay[],
  tariff: Tariff,
  style: TravelStyle,
) {
  const { brief, findings } = trip;
  const source = findings.budget_agent?.places[0]?.source ?? BY_DISTANCE;
  const isUnpriced = (visit: Visit) => ticketsAt(visit, trip, tariff) === undefined;
  const outingsAt = ({ place }: Stop) =>
    days.filter(
      ({ frame, visits }) =>
        frame.place === place && visits.some((one) => isDayTrip(one) && isUnpriced(one)),
    ).length;

  /** The price is the mean over the stops, rounded first so that the basis multiplies out. */
  function allowance(
    category: "transport" | "activities",
    stops: readonly Stop[],
    extra: (stop: Stop) => number,
  ) {
    const length = sum(stops.map((stop) => stop.days));
    const spent = sum(
      stops.map(
        (stop) => tariff.usual(stop.place.name, style)[category] * (stop.days + extra(stop)),
      ),
    );
    const each = length === 0 ? 0 : roundEstimate(spent / length);
    const payers = adultPrices(brief, category === "transport" ? "ground" : "activities");
    const basis = [
      describeParty(brief),
      counted(length, "day"),
      formatMoney(each, tariff.currency),
    ].join(" × ");
    return {
      category,
      source,
      amount: Math.round(each * payers * length),
      basis: payers < brief.travellers ? `${basis}, less for children` : basis,
    };
  }

  const sightseeing = brief.stops.filter(({ place }) => {
    const sights = sightsAt(trip, place.name);
    return !brief.business && (sights.length === 0 || sights.some(isUnpriced));
  });
  return {
    transport: allowance("transport", brief.stops, () => 0),
    allowance: allowance("activities", sightseeing, (stop) => outingsAt(stop) * OUTING_EXTRA),
    sections: sectionItems(trip, tariff),
  };
}
