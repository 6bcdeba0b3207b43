// From a name to a claim. Both readers and the `trip` fields end here, so that they locate alike.
import type { Place, RequirementOf } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import { allOf } from "@tripmate/travel/requirements";
import { assume } from "../assumptions.ts";
import { unread, type Claim, type Setting } from "../statement.ts";
import { lookUpPlaces, toPlace, type GuideSight, type ReadingTools } from "./atlas.ts";
import { kmToNearest, type Located } from "./locate.ts";
import { worldAreaNamed } from "./world-areas.ts";

const SAME_TOWN_KM = 150;

/** The places that the trip already goes to. */
export function placesIn({ requirements, draft }: Setting): Place[] {
  const asked = allOf(requirements, "stop").flatMap(({ place, choices }) =>
    place && (draft || !choices) ? [place] : [],
  );
  return [...(draft?.brief.stops.map(({ place }) => place) ?? []), ...asked];
}

export function unknownPlace(name: string, about: "stop" | "origin"): Claim {
  const leftOut = about === "origin" ? "travel from it" : "it";
  const reason = `No place called "${name}" is known, so ${leftOut} is left out.`;
  return { ...unread(`${reason} Check the spelling, or name a town near it.`, about), name };
}

export function originClaim(name: string, located: Located | null): Claim {
  if (!located) return unknownPlace(name, "origin");
  return { kind: "origin", place: located.place, notes: assume("Origin", located.note) };
}

type StopTerms = { stay?: RequirementOf<"stop">["stay"]; only?: boolean };

export function stopClaim(
  name: string,
  located: Located | null,
  { stay = null, only = false }: StopTerms = {},
): Claim {
  const area = worldAreaNamed(name);
  if (area) return { kind: "stop", name: area.name, place: null, stay: null, only };
  if (!located) return unknownPlace(name, "stop");
  const { place, note, choices } = located;
  return {
    kind: "stop",
    name: place.name,
    place,
    stay,
    only,
    notes: assume("Destination", note),
    ...(choices && { choices }),
  };
}

/** Of the guide's sights that bear a name, the one nearest the trip, with its town. */
export async function locateSight(
  name: string,
  sights: readonly GuideSight[],
  stops: readonly Place[],
  tools: ReadingTools,
) {
  const distance = (sight: GuideSight) => (stops.length > 0 ? kmToNearest(sight, stops) : 0);
  const [sight] = sights.toSorted((a, b) => distance(a) - distance(b));
  if (!sight) return { name, town: null };
  const atlas = await lookUpPlaces(tools, [sight.town]);
  const town = atlas
    .get(sight.town)
    ?.matches.find((match) => distanceKm(match, sight) < SAME_TOWN_KM);
  return { name: sight.name, town: town ? toPlace(town) : null };
}
