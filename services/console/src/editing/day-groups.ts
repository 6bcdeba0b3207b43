// A stop's sights and restaurants, by day. What has gone from a day keeps its row, to be brought back.
import type { Plan } from "@tripmate/contracts";
import { addDays, formatDate } from "@tripmate/travel/calendar";
import {
  activitiesIn,
  isRestaurant,
  lastDayAt,
  stopsIn,
  type DraftActivity,
} from "@tripmate/travel/edits/parts";

export interface Row {
  activity: DraftActivity;
  /** Its day in the shown plan, which is another than its row's if it has moved. Null if it has none. */
  day: number | null;
}

export interface DayGroup {
  /** Counted at the stop, so that it stays the same when the stop moves. */
  key: number | "leaving" | "lost";
  day: number | null;
  title: string;
  rows: Row[];
}

export function dayName(day: number, { days: [first] }: Plan): string {
  return first?.date ? `Day ${day} · ${formatDate(addDays(first.date, day - 1))}` : `Day ${day}`;
}

function editableAt(place: string, plan: Plan) {
  const { first_day = 1, days = 0 } = stopsIn(plan).find((stop) => stop.place === place) ?? {};
  return activitiesIn(plan)
    .filter((one) => one.place === place && (one.kind === "sight" || isRestaurant(one)))
    .map((activity) => {
      const offset = activity.day - first_day;
      return { activity, key: offset < days ? offset : ("leaving" as const) };
    });
}

export function dayGroupsAt(place: string, draft: Plan, shown: Plan): DayGroup[] {
  const stop = stopsIn(shown).find((one) => one.place === place);
  if (!stop) return [];
  const now = editableAt(place, shown);
  const rowOf = ({ activity }: (typeof now)[number]): Row => ({
    activity,
    day: now.find((one) => one.activity.name === activity.name)?.activity.day ?? null,
  });
  const gone = editableAt(place, draft).filter(
    ({ activity, key }) =>
      !now.some((one) => one.key === key && one.activity.name === activity.name),
  );
  const rowsOn = (key: DayGroup["key"]) =>
    [...gone, ...now]
      .filter((one) => one.key === key)
      .map(rowOf)
      .toSorted((a, b) => (a.activity.start ?? "").localeCompare(b.activity.start ?? ""));

  const days = Array.from({ length: stop.days }, (_, key): DayGroup => {
    const day = stop.first_day + key;
    return { key, day, title: dayName(day, shown), rows: rowsOn(key) };
  });
  const leaving = lastDayAt(stop) + 1;
  const lost = gone.filter(({ key }) => key !== "leaving" && key >= stop.days).map(rowOf);
  const others: DayGroup[] = [
    {
      key: "leaving",
      day: leaving,
      title: `Day ${leaving}, before leaving`,
      rows: rowsOn("leaving"),
    },
    { key: "lost", day: null, title: "From the days that are cut", rows: lost },
  ];
  return [...days, ...others];
}
