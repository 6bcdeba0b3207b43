import type { PlanDay } from "@tripmate/contracts";
import { formatDate } from "@tripmate/travel/calendar";
import type { Wording } from "@tripmate/travel/render/labels";
import { activityLine } from "@tripmate/travel/render/lines";
import { CalendarDays } from "lucide-react";
import { useState } from "react";
import { Card } from "../ui/card.tsx";
import { Choice } from "../ui/choice.tsx";
import { Fact } from "./fact.tsx";

const DEPTHS = { brief: "Brief", detailed: "Detailed" };

function Day({ day, wording }: { day: PlanDay; wording: Wording }) {
  return (
    <li className="day">
      <span className="day-number" aria-hidden="true">
        {day.day}
      </span>
      <div>
        <h3 dir="auto">
          <span className="visually-hidden">{wording.day(day.day)}: </span>
          {day.title ? `${day.place}: ${day.title}` : day.place}
          {day.date && <time dateTime={day.date}>{formatDate(day.date, wording.locale)}</time>}
        </h3>
        {day.notes?.map((note, at) => (
          <p key={at} className="day-note" dir="auto">
            {note}
          </p>
        ))}
        <ul className="activities">
          {day.activities.map((activity, at) => (
            <li key={at} className={activity.kind}>
              <Fact line={activityLine(activity, wording)} source={activity.source} />
            </li>
          ))}
        </ul>
      </div>
    </li>
  );
}

/** A phone starts with names alone, so that a week can be taken in at a scroll. */
export function Days({ days, wording }: { days: PlanDay[]; wording: Wording }) {
  const [depth, setDepth] = useState<keyof typeof DEPTHS>(() =>
    matchMedia("(min-width: 56rem)").matches ? "detailed" : "brief",
  );
  const toggle = <Choice label="Detail" options={DEPTHS} value={depth} onChange={setDepth} />;
  return (
    <Card title="Days" icon={CalendarDays} aside={toggle}>
      <ol className={`days ${depth}`}>
        {days.map((day, at) => (
          <Day key={at} day={day} wording={wording} />
        ))}
      </ol>
    </Card>
  );
}
