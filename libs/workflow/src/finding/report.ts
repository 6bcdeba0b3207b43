import type { Tally } from "@tripmate/archive";
import type { Report, TripFigures } from "@tripmate/contracts";
import { roundMoney } from "@tripmate/travel/money";

const MOST_REQUESTERS = 500;

type Summed = { [Field in keyof Tally]: Tally[Field] extends number ? Field : never }[keyof Tally];

const sum = (tallies: Tally[], field: Summed) =>
  tallies.reduce((total, tally) => total + tally[field], 0);

/** In the order of their keys. */
function groupBy<Key extends string | null>(tallies: Tally[], keyOf: (tally: Tally) => Key) {
  const groups = new Map<Key, Tally[]>();
  for (const tally of tallies) {
    const group = groups.get(keyOf(tally));
    if (group) group.push(tally);
    else groups.set(keyOf(tally), [tally]);
  }
  return [...groups].sort(([one], [other]) => ((one ?? "") < (other ?? "") ? -1 : 1));
}

function addUp(tallies: Tally[]): TripFigures {
  const spend = groupBy(tallies, ({ currency }) => currency).flatMap(([currency, group]) =>
    currency ? [{ amount: roundMoney(sum(group, "total"), currency), currency }] : [],
  );
  const decided = sum(tallies, "decided");
  const underPolicy = sum(tallies, "underPolicy");
  return {
    trips: sum(tallies, "trips"),
    spend,
    co2e_kg: Math.round(sum(tallies, "co2eKg")),
    decided_by_people: decided,
    mean_seconds_to_decide: decided
      ? Math.round(sum(tallies, "decisionMs") / decided) / 1000
      : null,
    under_policy: underPolicy,
    share_within_policy: underPolicy ? sum(tallies, "withinPolicy") / underPolicy : null,
  };
}

/** A person goes by the name on their latest trip. */
const nameIn = (tallies: Tally[]) =>
  tallies.reduce((latest, tally) => (tally.lastId > latest.lastId ? tally : latest)).requesterName;

export function reportOf({ tallies, partial }: { tallies: Tally[]; partial: boolean }): Report {
  const months = groupBy(tallies, ({ month }) => month).reverse();
  const requesters = groupBy(tallies, ({ requester }) => requester)
    .map(([id, group]) => ({
      requester: id === null ? null : { id, name: nameIn(group) },
      ...addUp(group),
    }))
    .sort((one, other) => other.trips - one.trips);
  return {
    total: addUp(tallies),
    by_month: months.map(([month, group]) => ({ month, ...addUp(group) })),
    by_requester: requesters.slice(0, MOST_REQUESTERS),
    requesters_left_out: Math.max(0, requesters.length - MOST_REQUESTERS),
    partial,
  };
}
