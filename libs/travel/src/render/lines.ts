import type {
  Activity,
  FlightFindings,
  Leg,
  Plan,
  Section,
  Source,
  Stay,
  WeatherReport,
} from "@tripmate/contracts";
import { formatDate, monthName } from "../calendar.ts";
import { formatMoney } from "../money.ts";
import { remembering } from "../remembering.ts";
import type { Line } from "./document.ts";
import { costName, type Wording } from "./labels.ts";

const joined = (parts: (string | null)[], separator = " · "): string =>
  parts.filter(Boolean).join(separator);

function measureIn(unit: string, unitDisplay: "short" | "long") {
  const format = remembering(
    (locale) => new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay }),
  );
  return (value: number, { locale }: Wording) => format(locale).format(value);
}

const inMinutes = measureIn("minute", "long");
const inHours = measureIn("hour", "long");
const inKilometres = measureIn("kilometer", "short");

function duration(hours: number, wording: Wording): string {
  return `≈ ${hours < 1 ? inMinutes(Math.round(hours * 60), wording) : inHours(hours, wording)}`;
}

export function gatewayLine({ place, airport }: FlightFindings["gateways"][number]): Line {
  return { lead: place, text: `${airport.name} (${airport.iata})` };
}

export function legLine(leg: Leg, wording: Wording): Line {
  const end = (place: string, airport: Leg["from_airport"]): string =>
    airport ? `${place} (${airport.iata})` : place;
  return {
    text: `${end(leg.from, leg.from_airport)} → ${end(leg.to, leg.to_airport)}`,
    detail: joined([
      leg.mode === "flight" ? wording.label("flight") : null,
      leg.note,
      duration(leg.hours, wording),
      inKilometres(Math.round(leg.distance_km), wording),
      leg.airlines.join(", "),
    ]),
  };
}

export function stayLine(stay: Stay, wording: Wording): Line {
  const checkOut = stay.first_day + stay.nights;
  const days = `${wording.day(stay.first_day)} → ${wording.day(checkOut)}`;
  return {
    lead: stay.nights > 0 ? `${stay.place}, ${days}` : stay.place,
    text: stay.name,
    url: stay.url,
    marks: [
      ...(stay.kind === "area" ? [wording.label("area")] : []),
      ...(stay.source ? [] : [wording.label("unverified")]),
    ],
    detail: joined([
      stay.area === stay.name ? null : stay.area,
      stay.price && formatMoney(stay.price.amount, stay.price.currency),
      stay.note,
    ]),
  };
}

/** The low and the high, as "8 / 15 °C". Null when the report has no temperature. */
export function temperatureRange({ low_c, high_c }: WeatherReport): string | null {
  const known = [low_c, high_c].filter((value) => value !== null).map(Math.round);
  return known.length > 0 ? `${[...new Set(known)].join(" / ")} °C` : null;
}

export function weatherLine(report: WeatherReport, wording: Wording): Line {
  const date = report.date && formatDate(report.date, wording.locale);
  const month = report.month === null ? null : monthName(report.month, wording.locale);
  const rain = report.rain_mm ? `${Math.round(report.rain_mm * 10) / 10} mm` : null;
  return {
    lead: joined([report.place, date ?? month], ", "),
    text: joined([report.summary, temperatureRange(report), rain]),
    marks: [wording.label(report.kind)],
  };
}

export function activityLine(activity: Activity, wording: Wording): Line {
  const unverified = activity.kind === "sight" && activity.source === null;
  return {
    lead: activity.start
      ? `${activity.start}–${activity.end ?? ""}`
      : activity.time && wording.label(activity.time),
    text: activity.name,
    url: activity.url,
    marks: [
      ...(activity.hours && !activity.start ? [duration(activity.hours, wording)] : []),
      ...(unverified ? [wording.label("unverified")] : []),
    ],
    detail: activity.note,
  };
}

export function sectionLines({ items, costs }: Section, wording: Wording): Line[] {
  const priced = costs.map(({ category, amount, currency }) => ({
    lead: costName(category, wording),
    text: formatMoney(amount, currency),
  }));
  return [...items, ...priced];
}

/** Each source once. Wikivoyage's licence asks for the link to each page used. */
export function sourceLines(plan: Plan, wording: Wording): Line[] {
  const facts: { source: Source | null }[] = [
    ...plan.flights,
    ...plan.stays,
    ...plan.weather,
    ...plan.days.flatMap((day) => day.activities),
    ...(plan.budget?.items ?? []),
  ];
  const sources = [...facts.flatMap(({ source }) => source ?? []), ...(plan.sources ?? [])];
  const distinct = new Map(sources.map((source) => [`${source.name} ${source.url ?? ""}`, source]));
  return [...distinct.values()].map(({ name, url, kind }) => ({
    text: name,
    url,
    marks: name.toLowerCase().includes(wording.label(kind)) ? [] : [wording.label(kind)],
  }));
}
