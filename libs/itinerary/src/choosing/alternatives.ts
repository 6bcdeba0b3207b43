// What an approver could have in place of a leg or a stay.
import type { Alternative, Leg, Money, Stay, TravelStyle } from "@tripmate/contracts";
import { nameOfWay } from "@tripmate/travel/edits/words";
import { wayOf } from "@tripmate/travel/journey-times";
import { roundMoney } from "@tripmate/travel/money";
import { counted } from "@tripmate/travel/render/text";
import type { JourneyOption, LegOptions } from "./journeys.ts";
import type { Option } from "./option.ts";
import type { StayOption } from "./stays.ts";

const KEPT = 2;

/** The best of those that keep to the requirements as well as the choice does. */
function runnersUp<Own extends Option>(chosen: Own, options: readonly Own[]): Own[] {
  return options
    .filter((option) => option !== chosen && option.breach <= chosen.breach)
    .toSorted((a, b) => a.breach - b.breach || a.regret - b.regret)
    .slice(0, KEPT);
}

function alternativeTo(
  chosen: { cost?: Money | undefined },
  other: Leg | Stay,
  name: string,
  details: (string | false | null | undefined)[],
): Alternative {
  const { option_id, seen_at, cost, url = null, source } = other;
  const difference =
    cost && chosen.cost
      ? { ...cost, amount: roundMoney(cost.amount - chosen.cost.amount, cost.currency) }
      : null;
  return {
    name,
    detail: details.filter(Boolean).join(", ") || null,
    difference,
    url,
    source,
    ...(option_id && { option_id, seen_at }),
    ...(cost && { cost }),
  };
}

export function legWithAlternatives(
  chosen: JourneyOption,
  own: LegOptions,
  style: TravelStyle,
  legsInAll: number,
): Leg {
  const leg = chosen.legIn(style);
  const rivals = own
    .rivals()
    .filter(({ isOwnCar }) => isOwnCar === chosen.isOwnCar || legsInAll === 1);
  const alternatives = runnersUp(chosen, rivals).map((option) => {
    const other = option.legIn(style);
    const way = nameOfWay(wayOf(other));
    const later = (other.arrives_day ?? other.day) - other.day;
    const times = `${other.departs ?? ""} to ${other.arrives ?? ""}${later > 0 ? ` (+${counted(later, "day")})` : ""}`;
    return alternativeTo(leg, other, other.name ?? way, [other.name && way, times]);
  });
  return { ...leg, alternatives };
}

export function stayWithAlternatives(
  chosen: StayOption,
  options: readonly StayOption[],
  style: TravelStyle,
): Stay {
  const stay = chosen.stayIn(style);
  const rivals = chosen.rivals ?? options.filter(({ nights }) => nights === chosen.nights);
  const others =
    chosen.othersIn?.(style).slice(0, KEPT) ??
    runnersUp(chosen, rivals).map(({ stayIn }) => stayIn(style));
  const alternatives = others.map((other) =>
    alternativeTo(stay, other, other.name, [
      other.stars ? counted(other.stars, "star") : other.style,
      other.room_type === "entire" && "whole home",
      other.room_type === "shared" && "shared room",
      other.breakfast && "with breakfast",
    ]),
  );
  return { ...stay, alternatives };
}
