// The parts of a draft that edits can name.
import type { Activity, Edit, Plan } from "@tripmate/contracts";

export interface DraftStop {
  place: string;
  first_day: number;
  days: number;
  /** Those of its stay, which leaves out a night that is spent on the way there. */
  nights: number;
}

export type DraftActivity = Activity & { day: number; place: string };

export function stopsIn({ days, stays }: Plan): DraftStop[] {
  const places = [...new Set(days.map(({ place }) => place))];
  return places.map((place) => {
    const own = days.filter((day) => day.place === place);
    const stay = stays.find((one) => one.place === place);
    const nights = stay?.nights ?? own.length - (place === places.at(-1) ? 1 : 0);
    return { place, first_day: own[0]?.day ?? 1, days: own.length, nights };
  });
}

/** The draft's stops with the nights that the edits give them. Later stops move to suit. */
export function stopsAfter(draft: Plan, edits: readonly Edit[]): DraftStop[] {
  let first_day = 1;
  return stopsIn(draft).map((stop) => {
    const nights =
      edits.filter((edit) => edit.kind === "nights").findLast(({ place }) => place === stop.place)
        ?.nights ?? stop.nights;
    const moved = { ...stop, first_day, nights, days: stop.days + nights - stop.nights };
    first_day += moved.days;
    return moved;
  });
}

export const lastDayAt = ({ first_day, days }: Pick<DraftStop, "first_day" | "days">) =>
  first_day + days - 1;

/** Each with its day, and the stop at which it happens. */
export function activitiesIn({ days }: Pick<Plan, "days">): DraftActivity[] {
  return days.flatMap(({ day, place, activities }) =>
    activities.map((activity) => ({ ...activity, day, place: activity.place ?? place })),
  );
}

export const isRestaurant = ({ kind, option_id }: Pick<Activity, "kind" | "option_id">) =>
  kind === "meal" && option_id !== undefined;

/** Two edits with one target contradict each other, and the later one stands. */
export function targetOf(edit: Edit): string {
  switch (edit.kind) {
    case "journey":
      return JSON.stringify([edit.kind, edit.from, edit.to]);
    case "move":
    case "remove":
      return JSON.stringify(["activity", edit.place, edit.name]);
    default:
      return JSON.stringify([edit.kind, edit.place]);
  }
}
