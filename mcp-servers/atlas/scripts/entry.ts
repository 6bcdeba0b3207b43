import type { Coordinates, Place } from "@tripmate/contracts";

/** A place on its way into the gazetteer. */
export interface Entry extends Coordinates {
  name: string;
  kind: Place["kind"];
  country: string;
  region: string | null;
  timeZone: string;
  population: number | null;
  wellKnown: boolean;
  /** Ranks places that share a name. Its scale is a town's population. */
  weight: number;
  /** Other names, each with the weight that the place has under it. */
  aliases: { name: string; weight: number }[];
}

export interface Town extends Entry {
  isCapital: boolean;
  /** Part of a larger city. */
  isDistrict: boolean;
  /** GeoNames' code for the state or province, such as US.OR. */
  regionCode: string;
}

/** A place in our own lists outranks a namesake of up to this many people. */
export const WELL_KNOWN_WEIGHT = 2_000_000;

const CITY_POPULATION = 100_000;

/** Whether many people travel to or from the place. */
export function isProminent({ wellKnown, population }: Entry): boolean {
  return wellKnown || (population ?? 0) >= CITY_POPULATION;
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
