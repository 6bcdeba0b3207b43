import type { Place } from "@tripmate/contracts";
import { hoursAhead } from "@tripmate/travel/calendar";
import { formatMoney, roundEstimate } from "@tripmate/travel/money";
import { clockDifference } from "@tripmate/travel/render/text";
import type { Answerer, Part } from "./part.ts";
import { socketsOf } from "./plugs.ts";

export function visa(place?: Place): Part {
  const country = place?.country_name ?? "the country you are visiting";
  return {
    text:
      `Whether you need a visa for ${country} depends on your passport, the purpose and length ` +
      "of your stay, and any visas or residence permits you hold. The rules change often, so " +
      "TripMate states none: check them at the source before you book.",
    points: [
      `Ask the embassy or the immigration service of ${country}, and read your own government's ` +
        "travel advice. Your airline can confirm which documents it needs to let you board.",
      "Ask how long your passport must stay valid, whether you need an onward ticket or an " +
        "electronic travel authorisation, and how long an application takes.",
      "Check each country where you change planes too, and apply only through official sites.",
    ],
  };
}

export function health(place?: Place): Part {
  return {
    text:
      `TripMate has no current health or safety reports for ${place?.name ?? "your trip"}. ` +
      "Your government's travel advice has them, region by region.",
    points: [
      "See a travel clinic six to eight weeks ahead about vaccinations and medicines.",
      "Take insurance that covers treatment, the way home and the activities you plan.",
    ],
  };
}

export function baggage(): Part {
  return {
    text: "Baggage limits are set by the airline and the fare, so your booking has the last word.",
    points: [
      "Keep medicines, documents and spare batteries in your cabin bag.",
      "Look up the rule on liquids at each airport where you pass security.",
    ],
  };
}

export const plugs: Answerer = ({ place: { country, country_name } }) => {
  const sockets = socketsOf(country);
  const points = ["A universal adapter fits most sockets. Check each device's label for voltage."];
  if (!sockets) return { points, gaps: [`The table of sockets does not cover ${country_name}.`] };
  return {
    text: `Sockets in ${country_name} are usually ${sockets}.`,
    points,
    sources: [{ kind: "estimate", name: "Model-written table of sockets", url: null }],
  };
};

export const currency: Answerer = async ({ trip, place, tools }) => {
  const name = new Intl.DisplayNames("en", { type: "currency" }).of(place.currency);
  const text = `${place.country_name} uses the ${name ?? "currency"} (${place.currency}).`;
  const points = ["At card terminals and cash machines, choose to pay in the local currency."];
  const from = [trip.brief.currency, "USD"].find((code) => code !== place.currency);
  if (!from) return { text, points };
  const result = await tools.call("get_exchange_rate", { from, to: place.currency });
  if (!result.ok) return { text, points, gaps: [result.gap] };
  const { rate, date, source, gaps } = result.value;
  const quote = `1 ${from} was about ${Number(rate.toPrecision(3))} ${place.currency} on ${date}.`;
  return { text: `${text} ${quote}`, points, sources: [source], gaps };
};

export const time: Answerer = ({ trip: { brief, today }, place }) => {
  const date = brief.start_date ?? today;
  const shift = hoursAhead(brief.origin?.time_zone ?? "UTC", place.time_zone, date);
  const where = place.kind === "country" ? `The capital of ${place.name}` : place.name;
  const relation = `${clockDifference(shift)} ${brief.origin?.name ?? "UTC"}`;
  return { text: `${where} keeps ${place.time_zone} time, which on ${date} is ${relation}.` };
};

export const costs: Answerer = async ({ trip, place, tools }) => {
  const wanted = trip.brief.currency;
  const [level, exchange] = await Promise.all([
    tools.call("get_price_level", { country: place.country, place: place.name }),
    tools.call("get_exchange_rate", { from: "USD", to: wanted }),
  ]);
  if (!level.ok) return { gaps: [level.gap] };
  const money = (usd: number): string =>
    exchange.ok
      ? formatMoney(roundEstimate(usd * exchange.value.rate), wanted)
      : formatMoney(roundEstimate(usd), "USD");
  const styles = Object.entries(level.value.usd).map(
    ([style, { room, food, transport, activities }]) =>
      `${style}, ${money(room)} a room and ${money(food + transport + activities)} a person`,
  );
  return {
    text:
      `A day in ${place.name}, with food, local transport and sights, costs roughly: ` +
      `${styles.join("; ")}.`,
    sources: [level.value.source],
    gaps: exchange.ok ? [] : [exchange.gap],
  };
};
