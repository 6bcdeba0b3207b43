import { TRIP_LIMITS } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { hasPhrase } from "@tripmate/travel/parse/text";
import { assume, withdraw } from "./assumptions.ts";
import { lookUpPlaces } from "./atlas.ts";
import { distinctPlaces, isSameNamedPlace, locate, type Located } from "./locate.ts";
import { isFilled, type Evidence } from "./model-claims.ts";
import type { ModelConstraints } from "./model-question.ts";
import type { NamedPlace, Reading } from "./reading.ts";
import { COMMON_WORDS, FUNCTION_WORDS, TOWN_WORDS } from "./words.ts";

function isBacked(claim: Located, written: string, { text, english, byRules }: Evidence): boolean {
  const seen = [byRules.origin, ...byRules.destinations].some(
    (named) => named && isSameNamedPlace(named, claim),
  );
  if (seen) return true;
  const [name = ""] = written.toLowerCase().split(",");
  if (!english) return claim.place !== null || hasPhrase(text, name);
  const isWord = [COMMON_WORDS, FUNCTION_WORDS, TOWN_WORDS].some((words) => words.has(name));
  const ruledOut = byRules.wishes.avoid.includes(claim.name);
  return claim.place !== null && hasPhrase(text, name) && !isWord && !ruledOut;
}

/** The model may add to the places that the rules found, but not invent one or lose one. */
export async function checkPlaces(
  claims: ModelConstraints,
  evidence: Evidence,
  tools: Tools<"find_places">,
): Promise<Reading> {
  const { byRules, english } = evidence;
  const names = claims.destinations.filter(isFilled).slice(0, TRIP_LIMITS.destinations + 1);
  const starts = [claims.origin].filter(isFilled);
  const atlas = await lookUpPlaces(tools, [...starts, ...names]);
  const backed = (text: string) => {
    const claim = locate({ text, matches: atlas.get(text) ?? [] });
    return isBacked(claim, text, evidence) ? [claim] : [];
  };
  const among = (places: readonly NamedPlace[], place: NamedPlace) =>
    places.some((other) => other.name === place.name || isSameNamedPlace(other, place));

  const claimed = names.flatMap(backed);
  const kept = english || claimed.length === 0 ? byRules.destinations : [];
  const [start] = starts
    .flatMap(backed)
    .filter((place) => !among(claimed, place) && (claimed.length > 0 || !among(kept, place)));
  const origin = byRules.origin ?? (start ? { name: start.name, place: start.place } : null);
  const added = claimed.filter((place) => !among(kept, place));
  const all = [...kept, ...added.map(({ name, place }) => ({ name, place, days: null }))];
  const assumptions = [
    ...withdraw(byRules.assumptions, kept.length > 0 ? [] : ["Destination"]),
    ...assume("Origin", byRules.origin ? null : start?.note),
    ...assume("Destination", ...added.map(({ note }) => note)),
  ];
  const destinations = distinctPlaces(
    all.filter((place) => !origin || !isSameNamedPlace(place, origin)),
  );
  return { ...byRules, origin, destinations, assumptions };
}
