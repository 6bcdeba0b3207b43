import type { ChangedParts, Leg, Plan, Stay } from "@tripmate/contracts";
import { spendOf } from "@tripmate/travel/spend";

const legKey = ({ from, to, mode, by, cabin, option_id, departs }: Leg) =>
  JSON.stringify([from, to, mode, by, cabin, option_id, departs]);

const stayKey = ({ place, name, nights, option_id }: Stay) =>
  JSON.stringify([place, name, nights, option_id]);

/** Days are counted within their stop, so that a longer first stop does not mark all that follows. */
function namedActivitiesOf({ days }: Plan) {
  return days.flatMap(({ day, place, activities }, at) => {
    const dayOfStop = at - days.findIndex((other) => other.place === place);
    return activities.flatMap(({ kind, name, source, continues }, index) => {
      const isNamed = kind === "sight" || (kind === "meal" && source !== null);
      const key = JSON.stringify([place, dayOfStop, name]);
      return isNamed && !continues ? [{ day, index, key }] : [];
    });
  });
}

function positionsOfNew<Part>(before: Part[], after: Part[], keyOf: (part: Part) => string) {
  const known = new Set(before.map(keyOf));
  return after.flatMap((part, at) => (known.has(keyOf(part)) ? [] : [at]));
}

/** What a reader of `before` has not seen in `after`. What has gone is among the plan's `changes`. */
export function changedParts(before: Plan, after: Plan): ChangedParts {
  const known = new Set(namedActivitiesOf(before).map(({ key }) => key));
  return {
    flights: positionsOfNew(before.flights, after.flights, legKey),
    stays: positionsOfNew(before.stays, after.stays, stayKey),
    activities: namedActivitiesOf(after)
      .filter(({ key }) => !known.has(key))
      .map(({ day, index }) => ({ day, index })),
    total_before: spendOf(before) ?? null,
  };
}
