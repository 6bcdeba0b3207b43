import type { Activity, ChangedParts, PlanDay } from "@tripmate/contracts";
import {
  activityLine,
  daysLater,
  gettingThere,
  isUnnamedMeal,
  zonesOf,
} from "@tripmate/travel/render/day-lines";
import type { Wording } from "@tripmate/travel/render/labels";
import { joined } from "@tripmate/travel/render/text";
import { Briefcase, Clock, CornerDownRight, Eye, Luggage, Sun, Utensils } from "lucide-react";
import { pinNumberOf } from "./day-maps.tsx";
import { Fact } from "./fact.tsx";

const LOOKS = {
  sight: { icon: Eye, name: "Sight" },
  meal: { icon: Utensils, name: "Meal" },
  travel: { icon: Luggage, name: "Journey" },
  work: { icon: Briefcase, name: "Work" },
  free: { icon: Sun, name: "Free" },
  continues: { icon: CornerDownRight, name: "The outing goes on" },
  fixed: { icon: Clock, name: "Fixed by the request" },
};

function lookOf({ kind, fixed, continues }: Activity): keyof typeof LOOKS {
  if (fixed) return "fixed";
  return continues ? "continues" : kind;
}

interface EntryProps {
  activity: Activity;
  day: PlanDay;
  wording: Wording;
}

/** Both ends in full, where the column of times alone would mislead. */
function Clocks({ activity, day, wording }: EntryProps) {
  const zones = zonesOf(activity, day, wording);
  const later = daysLater(activity, day, wording);
  if (!zones && !later) return null;
  return (
    <p className="entry-clocks">
      <span>{joined([activity.start, zones?.start], " ")}</span> →{" "}
      <span>
        {joined([activity.end, zones?.end], " ")} {later && <strong>{later}</strong>}
      </span>
    </p>
  );
}

function Entry(props: EntryProps & { isChanged: boolean }) {
  const { activity, day, wording, isChanged } = props;
  const { start, end, time, source, offer_source, fixed } = activity;
  const look = lookOf(activity);
  const { icon: Icon, name } = LOOKS[look];
  const number = pinNumberOf(activity, day);
  const isQuiet = look === "free" || isUnnamedMeal(activity);
  const transfer = gettingThere(activity, wording);
  const line = activityLine(activity, wording);
  const marks = [...(line.marks ?? []), ...(fixed ? ["as requested"] : [])];
  return (
    <li className={`entry ${look}${isQuiet ? " quiet" : ""}`}>
      {transfer && <p className="entry-transfer">{transfer}</p>}
      <p className="entry-time">
        {start ?? (time && wording.label(time))}
        {end && <span>–{end}</span>}
      </p>
      <span
        className={number ? "entry-marker pinned" : "entry-marker"}
        role="img"
        aria-label={number ? `${name}, ${number} on the map` : name}
        title={name}
      >
        {number || <Icon />}
      </span>
      <Fact
        line={{ ...line, marks }}
        source={source}
        offerSource={offer_source}
        isChanged={isChanged}
      >
        <Clocks {...props} />
      </Fact>
    </li>
  );
}

interface TimelineProps extends Omit<EntryProps, "activity"> {
  changed?: ChangedParts | undefined;
}

export function Timeline({ day, wording, changed }: TimelineProps) {
  const isChanged = (at: number) =>
    changed?.activities.some((one) => one.day === day.day && one.index === at) ?? false;
  const isTimed = day.activities.some(({ start }) => start);
  return (
    <ol className={isTimed ? "timeline" : "timeline untimed"}>
      {day.activities.map((activity, at) => (
        <Entry key={at} activity={activity} day={day} wording={wording} isChanged={isChanged(at)} />
      ))}
    </ol>
  );
}
