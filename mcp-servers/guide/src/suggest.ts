import type { Destination } from "./destinations.ts";
import { interestsIn } from "./interests.ts";

interface Wanted {
  country?: string | undefined;
  month?: number | undefined;
  interests?: string[] | undefined;
}

const PER_INTEREST = 10;
const IN_SEASON = 6;
/** Within one country the season only reorders near equals: Tokyo leads in August too. */
const IN_SEASON_WITHIN_COUNTRY = 1.5;

/** Best first. An interest counts for more than the season, and that for more than fame. */
export function rankDestinations(destinations: Destination[], wanted: Wanted): Destination[] {
  const { country, month } = wanted;
  const interests = interestsIn(wanted.interests?.join(" ") ?? "");
  const seasonWeight = country ? IN_SEASON_WITHIN_COUNTRY : IN_SEASON;

  function score(destination: Destination): number {
    const fit = destination.interests
      .map((interest, position) => (interests.includes(interest) ? PER_INTEREST - position : 0))
      .reduce((sum, points) => sum + points, 0);
    const inSeason = month !== undefined && destination.bestMonths.includes(month);
    const obscurity = country ? destination.rank : destination.rank / 4;
    return fit + (inSeason ? seasonWeight : 0) - obscurity;
  }

  return destinations
    .filter((destination) => country === undefined || destination.country === country)
    .toSorted((a, b) => score(b) - score(a));
}
