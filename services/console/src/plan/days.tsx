import type { Plan, PlanDay } from "@tripmate/contracts";
import { formatDate } from "@tripmate/travel/calendar";
import type { Wording } from "@tripmate/travel/render/labels";
import { CalendarDays } from "lucide-react";
import { memo, useState } from "react";
import { Card } from "../ui/card.tsx";
import { Choice } from "../ui/choice.tsx";
import { DayMaps } from "./day-maps.tsx";
import { Timeline } from "./timeline.tsx";

const DEPTHS = { brief: "Brief", detailed: "Detailed" };
/** Fewer days are found by scrolling. */
const LEAST_DAYS_TO_INDEX = 5;

interface DaysProps {
  plan: Plan;
  wording: Wording;
}

const idOf = (day: number) => `day-${day}`;

function goTo(day: number) {
  const element = document.getElementById(idOf(day));
  element?.scrollIntoView();
  element?.focus({ preventScroll: true });
}

/** Buttons, because the address's fragment holds the page's token or route. */
function DayIndex({ plan: { days }, wording }: DaysProps) {
  return (
    <div className="day-index" role="group" aria-label="Go to a day">
      {days.map(({ day, place }, at) => [
        place !== days[at - 1]?.place && <span key="place">{place}</span>,
        <button key="day" aria-label={`${wording.day(day)}: ${place}`} onClick={() => goTo(day)}>
          {day}
        </button>,
      ])}
    </div>
  );
}

/** The level of detail is set by a class, so changing it redraws no day. */
const Day = memo(function Day({ day, plan, wording }: DaysProps & { day: PlanDay }) {
  return (
    <li className="day" id={idOf(day.day)} tabIndex={-1}>
      <div className="day-heading">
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
        </div>
      </div>
      <Timeline day={day} wording={wording} changed={plan.changed} />
      <DayMaps day={day} plan={plan} />
    </li>
  );
});

/** A phone starts with times, names and maps alone, so that a day fits its screen. */
export function Days({ plan, wording }: DaysProps) {
  const [depth, setDepth] = useState<keyof typeof DEPTHS>(() =>
    matchMedia("(min-width: 56rem)").matches ? "detailed" : "brief",
  );
  const toggle = <Choice label="Detail" options={DEPTHS} value={depth} onChange={setDepth} />;
  return (
    <Card title="Days" icon={CalendarDays} aside={toggle}>
      {plan.days.length >= LEAST_DAYS_TO_INDEX && <DayIndex plan={plan} wording={wording} />}
      <ol className={`days ${depth}`}>
        {plan.days.map((day, at) => (
          <Day key={at} day={day} plan={plan} wording={wording} />
        ))}
      </ol>
    </Card>
  );
}
