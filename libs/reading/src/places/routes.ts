// The atlas knows a touring route by name, as a region. The guide has its stops.
import type { PlaceMatch } from "@tripmate/contracts";
import { pattern } from "@tripmate/travel/parse/text";

/** Routes' names that many a city and country has a road or a district of. */
const FITS_MANY_PLACES = pattern`^(?:ring ?road|golden triangle|silk road|(?:route|highway|hwy) (?:1|one))$`;

interface Named {
  text: string;
  matches: readonly PlaceMatch[];
}

/** "Near the ring road" is not Iceland's in a trip that otherwise keeps to other countries. */
export function isNamesakeOfRoute({ text, matches }: Named, others: readonly Named[]): boolean {
  const countries = others.flatMap((other) => other.matches[0]?.country ?? []);
  const isElsewhere = countries.length > 0 && !countries.includes(matches[0]?.country ?? "");
  return isElsewhere && FITS_MANY_PLACES.test(text);
}
