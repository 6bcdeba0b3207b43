import type { Place, RequirementOf, Stop, Tour } from "@tripmate/contracts";
import { isSamePlace } from "@tripmate/travel/places";
import { allOf } from "@tripmate/travel/requirements";
import { sum } from "@tripmate/travel/sum";
import type { Outline } from "@tripmate/reading/outline";

/** A stop before its days are settled. */
export interface ProposedStop {
  place: Place;
  destination: string;
  /** Its claim on the nights that are shared out. */
  weight: number;
  /** The time there that was asked for. */
  stay: RequirementOf<"stop">["stay"];
  tour?: Tour;
}

/** Whole shares of `total` by weight, at least one each. Earlier claimants win ties. */
export function apportion(total: number, claimants: readonly { weight: number }[]): number[] {
  const shares = claimants.map(() => 1);
  for (let left = total - shares.length; left > 0 && shares.length > 0; left--) {
    const claims = claimants.map(({ weight }, index) => weight / ((shares[index] ?? 0) + 0.5));
    const next = claims.indexOf(Math.max(...claims));
    shares[next] = (shares[next] ?? 0) + 1;
  }
  return shares;
}

/** Gives each visit the time asked for it, or its share of the time asked for its area. */
export function withStays(proposals: ProposedStop[], { requirements }: Outline): ProposedStop[] {
  const stops = allOf(requirements, "stop");
  return proposals.map((proposal) => {
    const own = stops.find(({ place }) => place && isSamePlace(place, proposal.place))?.stay;
    const inArea = stops.find(({ name }) => name === proposal.destination)?.stay;
    if (own ?? !inArea) return { ...proposal, stay: own ?? null };
    const siblings = proposals.filter(({ destination }) => destination === proposal.destination);
    const count = apportion(inArea.count, siblings)[siblings.indexOf(proposal)] ?? 1;
    return { ...proposal, stay: { unit: inArea.unit, count } };
  });
}

/** A stop's claim in days. The last stop has a day more than its nights, that of going home. */
interface Claim {
  weight: number;
  days: number | null;
}

function claimsOf(proposals: readonly ProposedStop[], inNights: boolean): Claim[] {
  return proposals.map(({ weight, stay }, index) => {
    const homeDay = index === proposals.length - 1 ? 1 : 0;
    const days = stay && stay.count + (stay.unit === "nights" ? homeDay : 0);
    return { weight: inNights ? weight + homeDay : weight, days };
  });
}

function daysOfEach(claims: readonly Claim[], days: number): number[] {
  const open = claims.filter((claim) => claim.days === null);
  const left = days - sum(claims.map((claim) => claim.days ?? 0));
  // "3 days in Rome and 3 in Florence" may also leave over the day of going home.
  if (open.length === 0 && left === 1) {
    return claims.map((claim, index) => (claim.days ?? 0) + (index === claims.length - 1 ? 1 : 0));
  }
  if (open.length === 0 || left < open.length) {
    return apportion(
      days,
      claims.map((claim) => ({ weight: claim.days ?? claim.weight })),
    );
  }
  const shares = apportion(left, open);
  return claims.map((claim) => claim.days ?? shares[open.indexOf(claim)] ?? 1);
}

/** A last stop of one day has no night, and its day goes on arriving and leaving. */
function withLastNight(claims: readonly Claim[], shares: number[]): number[] {
  if (shares.at(-1) !== 1 || claims.at(-1)?.days !== null) return shares;
  const spare = shares.map((share, index) => (claims[index]?.days === null ? share : 0));
  const most = Math.max(...spare);
  return most < 2 ? shares : shares.with(spare.lastIndexOf(most), most - 1).with(-1, 2);
}

/**
 * Needs at least a day for each visit. Time that was asked for is kept where it fits. The weights
 * of a `revised` trip are its nights, which a stop then keeps when the order changes.
 */
export function shareDays(
  proposals: readonly ProposedStop[],
  days: number,
  revised: boolean,
): Stop[] {
  const claims = claimsOf(proposals, revised);
  const shares = withLastNight(claims, daysOfEach(claims, days));
  return proposals.map(({ place, destination, tour }, index) => {
    const own = shares[index] ?? 1;
    const first_day = 1 + sum(shares.slice(0, index));
    return {
      place,
      destination,
      first_day,
      days: own,
      nights: index === proposals.length - 1 ? own - 1 : own,
      ...(tour && { tour }),
    };
  });
}
