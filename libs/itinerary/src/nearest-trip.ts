// For a plan that breaks its policy: the same trip with the policy put before the request.
import {
  WITHIN_POLICY,
  type Plan,
  type PolicyStanding,
  type Requirement,
} from "@tripmate/contracts";
import { addDays, formatDate } from "@tripmate/travel/calendar";
import { isByHand } from "@tripmate/travel/edits/in-force";
import { formatMoney } from "@tripmate/travel/money";
import { breachesOf } from "@tripmate/travel/render/requirements";
import { listed } from "@tripmate/travel/render/text";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { legsOf, type Trip } from "./trip.ts";

type Nearest = NonNullable<PolicyStanding["nearest"]>;

const none = (why: string): Nearest => ({ total: null, detail: why });

/** A hotel that was named or picked is given up where it breaks the cap, and so is a picked flight. */
function withPolicyFirst(trip: Trip, plan: Plan): Trip {
  const { policy, wishes, requirements } = trip.brief;
  const overCap = allOf(requirements, "room_cap").filter((cap) =>
    breachesOf(plan).some(({ quote }) => quote === cap.quote),
  );
  const stays = wishes.stays.filter(({ place }) => !overCap.some(({ stop }) => stop === place));
  const fliesWrongly = breachesOf(plan).some(({ kind }) => kind === "rail" || kind === "cabin_cap");
  const isGivenUp = (one: Requirement) =>
    one.kind === "journey"
      ? fliesWrongly && one.way === "flight"
      : one.kind === "stay" && isByHand(one) && overCap.some(({ stop }) => stop === one.stop);
  const brief = {
    ...trip.brief,
    requirements: requirements.filter((one) => !isGivenUp(one)),
    wishes: { ...wishes, stays },
    ...(policy && { policy: { ...policy, prevails: true as const } }),
  };
  return { ...trip, brief, legs: legsOf(brief, trip.findings) };
}

function comparison(amount: number, { policy }: Plan): string {
  if (!policy?.total) return "";
  const { currency } = policy.total;
  const saving = Math.round(policy.total.amount - amount);
  if (saving === 0) return "";
  return `, ${formatMoney(Math.abs(saving), currency)} ${saving > 0 ? "less" : "more"}`;
}

function nearestTo(plan: Plan, trip: Trip, replan: (trip: Trip) => Plan): Nearest {
  const breaks = (kind: string) => breachesOf(plan).some((breach) => breach.kind === kind);
  if (breaks("blocked")) return none("No trip that goes there is within the policy.");
  const other = withPolicyFirst(trip, plan);
  const nearest = replan(other);
  const total = nearest.policy?.total;
  if (!total) return none("What a trip within the policy would cost could not be worked out.");
  // Moving the dates mends the notice, and estimates do not depend on them.
  const [left] = breachesOf(nearest).filter(({ kind }) => kind !== "notice");
  if (left) {
    const isSaid = breachesOf(plan).some(({ detail }) => detail === left.detail);
    const atBest = isSaid ? "" : ` At best: ${left.detail}`;
    return none(`No trip within the policy was found.${atBest}`);
  }

  const earliest = addDays(trip.today, lastOf(trip.brief.requirements, "notice")?.days ?? 0);
  const when = breaks("notice") ? ` start on ${formatDate(earliest)} or later, and` : "";
  const givenUp = trip.brief.wishes.stays.filter(
    (wish) => !other.brief.wishes.stays.includes(wish),
  );
  const without = givenUp.length > 0 ? `, without ${listed(givenUp.map(({ name }) => name))},` : "";
  const cost = `${formatMoney(Math.round(total.amount), total.currency)}${comparison(total.amount, plan)}`;
  return {
    total,
    detail: `The nearest trip within the policy${without} would${when} cost about ${cost}.`,
  };
}

/** `replan` makes the plan of another trip over the same days. */
export function withNearestTrip(plan: Plan, trip: Trip, replan: (trip: Trip) => Plan): Plan {
  if (!plan.policy || breachesOf(plan).length === 0) return plan;
  const nearest = nearestTo(plan, trip, replan);
  const checks = plan.checks.map((check) =>
    check.name === WITHIN_POLICY
      ? { ...check, detail: `${check.detail} ${nearest.detail}` }
      : check,
  );
  return { ...plan, checks, policy: { ...plan.policy, nearest } };
}
