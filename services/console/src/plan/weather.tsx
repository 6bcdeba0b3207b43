import type { WeatherReport } from "@tripmate/contracts";
import type { Wording } from "@tripmate/travel/render/labels";
import { temperatureRange, weatherLine } from "@tripmate/travel/render/lines";
import { CloudSun } from "lucide-react";
import { Card } from "../ui/card.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { Fact } from "./fact.tsx";

const temperaturesOf = ({ low_c, high_c }: WeatherReport) =>
  [low_c, high_c].filter((value) => value !== null);

/** A report's low to high, on a scale that all of the plan's reports share. */
function Range({ report, all }: { report: WeatherReport; all: number[] }) {
  const own = temperaturesOf(report);
  if (own.length === 0) return null;
  const [coldest, hottest] = [Math.min(...all) - 3, Math.max(...all) + 3];
  const place = (degrees: number) => `${((degrees - coldest) / (hottest - coldest)) * 100}%`;
  return (
    <div className="temperature">
      {temperatureRange(report)}
      <svg height="6" aria-hidden="true">
        <line x1="4%" x2="96%" y1="3" y2="3" />
        <line x1={place(Math.min(...own))} x2={place(Math.max(...own))} y1="3" y2="3" />
      </svg>
    </div>
  );
}

export function Weather({ reports, wording }: { reports: WeatherReport[]; wording: Wording }) {
  const all = reports.flatMap(temperaturesOf);
  const rows = reports.map((report, at) => {
    const line = weatherLine({ ...report, low_c: null, high_c: null }, wording);
    return (
      <div key={at} className="weather">
        <Fact line={line} source={report.source} />
        <Range report={report} all={all} />
      </div>
    );
  });
  return (
    <Card title="Weather" icon={CloudSun}>
      <ShortList items={rows} first={4} className="rows" />
    </Card>
  );
}
