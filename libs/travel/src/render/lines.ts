import type { FlightFindings, Section, WeatherReport } from "@tripmate/contracts";
import { formatDate, monthName } from "../calendar.ts";
import { formatMoney } from "../money.ts";
import type { Line } from "./document.ts";
import { costName, type Wording } from "./labels.ts";
import { joined } from "./text.ts";

export function gatewayLine({ place, airport }: FlightFindings["gateways"][number]): Line {
  return { lead: place, text: `${airport.name} (${airport.iata})` };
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

export function sectionLines({ items, costs }: Section, wording: Wording): Line[] {
  const priced = costs.map(({ category, amount, currency }) => ({
    lead: costName(category, wording),
    text: formatMoney(amount, currency),
  }));
  return [...items, ...priced];
}
