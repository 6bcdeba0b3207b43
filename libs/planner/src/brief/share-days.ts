import type { Stop } from "@tripmate/contracts";
import { sum } from "@tripmate/travel/sum";
import type { Visit } from "./visits.ts";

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

function daysOfEach(visits: readonly Visit[], days: number): number[] {
  const open = visits.filter((visit) => visit.days === null);
  const left = days - sum(visits.map((visit) => visit.days ?? 0));
  // Stays given in nights leave over the day of going home.
  if (open.length === 0 && left === 1) {
    return visits.map((visit, index) => (visit.days ?? 0) + (index === visits.length - 1 ? 1 : 0));
  }
  if (open.length === 0 || left < open.length) {
    const wishes = visits.map((visit) => ({ weight: visit.days ?? visit.weight }));
    return apportion(days, wishes);
  }
  const shares = apportion(left, open);
  return visits.map((visit) => visit.days ?? shares[open.indexOf(visit)] ?? 1);
}

/** A last stop of one day has no night, and its day goes on arriving and leaving. */
function withLastNight(visits: readonly Visit[], shares: number[]): number[] {
  if (shares.at(-1) !== 1 || visits.at(-1)?.days !== null) return shares;
  const spare = shares.map((share, index) => (visits[index]?.days === null ? share : 0));
  const most = Math.max(...spare);
  return most < 2 ? shares : shares.with(spare.lastIndexOf(most), most - 1).with(-1, 2);
}

/** Needs at least a day for each visit. Days that were asked for are kept where they fit. */
export function shareDays(visits: readonly Visit[], days: number): Stop[] {
  const shares = withLastNight(visits, daysOfEach(visits, days));
  return visits.map(({ place, destination }, index) => {
    const own = shares[index] ?? 1;
    const first_day = 1 + sum(shares.slice(0, index));
    return {
      place,
      destination,
      first_day,
      days: own,
      nights: index === visits.length - 1 ? own - 1 : own,
    };
  });
}
