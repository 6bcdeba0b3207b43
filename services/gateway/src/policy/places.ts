// Which place a name in a policy means. Money hangs on it, so a doubtful name is never guessed at.
import type { PlaceMatch, PolicyPlace } from "@tripmate/contracts";
import { locate } from "@tripmate/reading/places/locate";

export type Reading = { place: PolicyPlace } | { fault: string };

const COUNTRY_NAMES = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
/** Codes that have a name and are no country. */
const GROUPINGS = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];

function countryCoded(text: string): PolicyPlace | undefined {
  const code = text.toUpperCase().replace(/^UK$/, "GB");
  if (!/^[A-Z]{2}$/.test(code) || GROUPINGS.includes(code)) return undefined;
  const name = COUNTRY_NAMES.of(code);
  const isCurrent = new Intl.Locale(`und-${code}`).region === code;
  return name && isCurrent ? { kind: "country", name, country: code } : undefined;
}

function policyPlaceOf(match: Omit<PlaceMatch, "matched">): PolicyPlace {
  const { kind, name, country, region, latitude, longitude } = match;
  if (kind === "country") return { kind, name, country };
  return { kind, name, country, region, latitude, longitude };
}

const isExact = ({ matched }: PlaceMatch) => matched === "name" || matched === "alias";

function unknown(what: string, near: PlaceMatch | undefined): Reading {
  const hint = near ? `. Did you mean ${near.name}?` : "";
  return { fault: `is not a ${what} that the atlas knows${hint}` };
}

/** `matches` are the atlas's for the text, read loosely. */
export function readPlace(text: string, matches: readonly PlaceMatch[]): Reading {
  const coded = countryCoded(text);
  if (coded) return { place: coded };
  const [likeliest] = matches;
  const located = likeliest && isExact(likeliest) && locate({ text, matches });
  if (!located) return unknown("place", likeliest);
  if (!located.choices) return { place: policyPlaceOf(located.place) };
  const choices = located.choices.map((choice) => `"${choice}"`).join(" or ");
  return { fault: `could be more than one place: write ${choices}` };
}

export function readCountry(text: string, matches: readonly PlaceMatch[]): Reading {
  const coded = countryCoded(text);
  if (coded) return { place: coded };
  // The atlas has a city state, such as Singapore, as a city.
  const country = matches.find(
    ({ kind, name, country_name }) => kind === "country" || name === country_name,
  );
  if (!country || !isExact(country)) return unknown("country", country);
  return { place: policyPlaceOf({ ...country, kind: "country" }) };
}
