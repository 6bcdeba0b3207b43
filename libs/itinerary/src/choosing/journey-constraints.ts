import { LEAST_MINUTES_AT_A_STOP, type JourneyOption, type LegOptions } from "./journeys.ts";
import { bookkeeping, BREACH, type Constraints, type Option } from "./option.ts";

/** Rules out every pair in which the leg on from a stop starts before the one there is over. */
function constrainConnection(arriving: LegOptions, leaving: LegOptions, constraints: Constraints) {
  const freeAt = ({ times }: JourneyOption) => times.ready + LEAST_MINUTES_AT_A_STOP;
  const names = [...new Set(arriving.options.map(freeAt))].flatMap((moment) => {
    const tooEarly = leaving.options.filter(({ times }) => times.setsOff < moment);
    if (tooEarly.length === 0) return [];
    const name = `connection in ${arriving.estimate.to} at ${moment}`;
    const tooLate = arriving.options.filter((option) => freeAt(option) >= moment);
    for (const option of [...tooEarly, ...tooLate]) option.terms.push([name, 1]);
    constraints.set(name, { max: 1 });
    return name;
  });
  const terms: Option["terms"] = names.map((name) => [name, -1]);
  return names.length > 0 ? [bookkeeping(terms, BREACH.broken)] : [];
}

const ownCarsOf = ({ options }: LegOptions) => options.filter(({ isOwnCar }) => isOwnCar);

/** One option for each leg, the travellers' own car for every leg or none, and no missed connection. */
export function constrainJourneys(legs: readonly LegOptions[], constraints: Constraints): Option[] {
  return legs.flatMap((leg, at) => {
    const before = legs[at - 1];
    constraints.set(`leg ${at}`, { equal: 1 });
    for (const option of leg.options) option.terms.push([`leg ${at}`, 1]);
    if (!before) return leg.options;

    constraints.set(`car ${at}`, { equal: 0 });
    for (const car of ownCarsOf(before)) car.terms.push([`car ${at}`, -1]);
    for (const car of ownCarsOf(leg)) car.terms.push([`car ${at}`, 1]);
    return [...leg.options, ...constrainConnection(before, leg, constraints)];
  });
}
