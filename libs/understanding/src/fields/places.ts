// The request's structured fields that name places.
import type { TripInput } from "@tripmate/contracts";
import { isKind } from "@tripmate/travel/interests";
import { tidy } from "@tripmate/travel/parse/text";
import { stated } from "./quote.ts";
import {
  isProminent,
  lookUpPlaces,
  lookUpSights,
  type ReadingTools,
} from "@tripmate/reading/places/atlas";
import {
  locateSight,
  originClaim,
  placesIn,
  stopClaim,
  unknownPlace,
} from "@tripmate/reading/places/claims";
import { locate, locateTogether, type Lookup } from "@tripmate/reading/places/locate";
import type { Claim, Setting, Statement } from "@tripmate/reading/statement";

type PlaceInput = NonNullable<TripInput["destinations"]>[number];

const nameOf = (input: PlaceInput) => (typeof input === "string" ? input : input.name);

async function lookUp(inputs: readonly PlaceInput[], tools: ReadingTools): Promise<Lookup[]> {
  const countryOf = (input: PlaceInput) => (typeof input === "string" ? null : input.country);
  // The atlas gives few matches for a bare name, so a country is also sent as its qualifier.
  const spellings = (input: PlaceInput) => [
    tidy(nameOf(input)),
    `${tidy(nameOf(input))}, ${countryOf(input) ?? ""}`,
  ];
  const atlas = await lookUpPlaces(tools, inputs.flatMap(spellings), true);
  return inputs.map((input) => {
    const found = spellings(input).map((spelling) =>
      (atlas.get(spelling)?.matches ?? []).filter(
        ({ country }) => country === (countryOf(input) ?? country),
      ),
    );
    return { text: nameOf(input), matches: found.find((matches) => matches.length > 0) ?? [] };
  });
}

export async function placeFields(
  trip: TripInput,
  setting: Setting,
  tools: ReadingTools,
): Promise<Statement[]> {
  const inputs = trip.destinations ?? [];
  const stops = locateTogether(await lookUp(inputs, tools), []);
  const near = inputs.length > 0 ? stops.flatMap((stop) => stop?.place ?? []) : placesIn(setting);
  const statements = inputs.map((input, index) => {
    const count = typeof input === "string" ? null : input.nights;
    const claim = stopClaim(nameOf(input), stops[index] ?? null, {
      stay: count ? { count, unit: "nights" } : null,
      only: true,
    });
    const quote = count ? `${nameOf(input)}, ${count} nights` : nameOf(input);
    return stated("destinations", quote, claim);
  });
  if (trip.keep_order) {
    const names = near.map(({ name }) => name);
    statements.push(stated("keep_order", "true", { kind: "order", names, anchor: null }));
  }
  for (const start of await lookUp(trip.origin ? [trip.origin] : [], tools)) {
    statements.push(stated("origin", start.text, originClaim(start.text, locate(start))));
  }
  for (const end of await lookUp(trip.return_from ? [trip.return_from] : [], tools)) {
    const place = locate(end, near)?.place;
    const claim: Claim = place ? { kind: "return_from", place } : unknownPlace(end.text, "stop");
    statements.push(stated("return_from", end.text, claim));
  }
  for (const { text, matches } of await lookUp(trip.avoid ?? [], tools)) {
    const meant = isKind(text) ? [] : matches.filter(isProminent);
    const place = locate({ text, matches: meant }, near)?.place ?? null;
    statements.push(stated("avoid", text, { kind: "avoid", name: place?.name ?? text, place }));
  }
  const guide = await lookUpSights(tools, trip.must_see ?? []);
  for (const name of trip.must_see ?? []) {
    const sight = await locateSight(name, guide.get(name) ?? [], near, tools);
    statements.push(stated("must_see", name, { kind: "sight", ...sight, when: null, part: null }));
  }
  return statements;
}
