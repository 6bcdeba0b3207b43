// The legs and stays that a plan chose, with their prices and what could replace them.
import type { Alternative, Leg, Stay } from "@tripmate/contracts";
import type { Line } from "./document.ts";
import type { Wording } from "./labels.ts";
import {
  dayShift,
  exactDuration,
  inKilometres,
  inMoney,
  roughDuration,
  seenAt,
} from "./measures.ts";
import { joined } from "./text.ts";

export type Chosen = Leg | Stay;

/** A supplier may offer something without a price, and its cost is then an estimate. */
export const isQuoted = ({ option_id, price }: Chosen): boolean => Boolean(option_id && price);

/** "15:30–06:30 +1 day" */
function timesOf(leg: Leg, wording: Wording): string | null {
  const { day, departs, arrives, departs_day = day, arrives_day = day } = leg;
  if (!departs || !arrives) return null;
  const on = (time: string, ownDay: number) => joined([time, dayShift(ownDay - day, wording)], " ");
  return `${on(departs, departs_day)}–${on(arrives, arrives_day)}`;
}

/** An estimate's note says its way, so only an offer needs the vehicle's name. */
function wayOf({ mode, by, option_id }: Leg, { label }: Wording): string | null {
  if (mode === "flight") return label("flight");
  return option_id && by ? label(by) : null;
}

export function legLine(leg: Leg, wording: Wording): Line {
  const end = (place: string, airport: Leg["from_airport"]): string =>
    airport ? `${place} (${airport.iata})` : place;
  return {
    text: `${end(leg.from, leg.from_airport)} → ${end(leg.to, leg.to_airport)}`,
    detail: joined([
      timesOf(leg, wording),
      wayOf(leg, wording),
      leg.name,
      leg.note,
      leg.option_id
        ? exactDuration(Math.round(leg.hours * 60), wording)
        : roughDuration(leg.hours, wording),
      inKilometres(Math.round(leg.distance_km), wording),
      leg.airlines.join(", "),
    ]),
  };
}

/** "2 × €95 a night" for an offer, and the bare price that any other source gave. */
function nightlyPrice({ price, option_id, units = 1 }: Stay, { filled }: Wording): string | null {
  if (!price || !option_id) return price && inMoney(price);
  return filled("perNight", units > 1 ? `${units} × ${inMoney(price)}` : inMoney(price));
}

export function stayLine(stay: Stay, wording: Wording): Line {
  const checkOut = stay.first_day + stay.nights;
  const days = `${wording.day(stay.first_day)} ${wording.arrow} ${wording.day(checkOut)}`;
  return {
    lead: stay.nights > 0 ? `${stay.place}, ${days}` : stay.place,
    text: stay.name,
    // An offer's link stands with its price.
    url: stay.option_id ? null : stay.url,
    marks: [
      ...(stay.kind === "area" ? [wording.label("area")] : []),
      ...(stay.source ? [] : [wording.label("unverified")]),
    ],
    detail: joined([
      stay.area === stay.name ? null : stay.area,
      stay.stars ? `${stay.stars}★` : null,
      stay.breakfast ? wording.label("withBreakfast") : null,
      nightlyPrice(stay, wording),
      stay.note,
    ]),
  };
}

/** "acme, seen 4 Jan 2027, 09:00 UTC". Null for what no supplier offered. */
export function supplierOf(offer: Chosen | Alternative, wording: Wording): string | null {
  const { option_id, source, seen_at } = offer;
  return option_id ? joined([source?.name, seen_at && seenAt(seen_at, wording)], ", ") : null;
}

export function bookingOf({ option_id, url }: Chosen, { label }: Wording): Line["action"] {
  return option_id && url ? { text: label("book"), url } : undefined;
}

/** "+$40". It is only as firm as the less firm of the two prices. */
export function differenceOf({ difference, option_id }: Alternative, chosen: Chosen) {
  if (!difference) return null;
  const sign = ["−", "±", "+"][Math.sign(difference.amount) + 1] ?? "";
  return {
    amount: sign + inMoney({ ...difference, amount: Math.abs(difference.amount) }),
    isEstimate: !option_id || !isQuoted(chosen),
  };
}

/** Without its price. It names its supplier only where that is not the choice's. */
export function alternativeLine(other: Alternative, chosen: Chosen, wording: Wording): Line {
  const supplier = supplierOf(other, wording);
  return {
    text: other.name,
    url: other.url,
    detail: joined([other.detail, supplier === supplierOf(chosen, wording) ? null : supplier]),
  };
}

/** A leg's or a stay's line with its cost for the party, its supplier and its alternatives. */
export function withPrices(line: Line, chosen: Chosen, wording: Wording): Line {
  const { label } = wording;
  const priced = (amount: string, isEstimate: boolean) =>
    isEstimate ? `${amount} (${label("estimate")})` : amount;
  const cost = chosen.cost && priced(inMoney(chosen.cost), !isQuoted(chosen));
  const under = (chosen.alternatives ?? []).map((other): Line => {
    const own = alternativeLine(other, chosen, wording);
    const difference = differenceOf(other, chosen);
    const amount = difference && priced(difference.amount, difference.isEstimate);
    return { ...own, lead: label("alternative"), detail: joined([amount, own.detail]) };
  });
  return {
    ...line,
    detail: joined([line.detail, cost, supplierOf(chosen, wording)]),
    action: bookingOf(chosen, wording),
    under,
  };
}
