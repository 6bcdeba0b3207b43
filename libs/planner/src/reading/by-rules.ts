import type { Wishes } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { blank, tidy } from "@tripmate/travel/parse/text";
import { assume } from "./assumptions.ts";
import { budgetTerms, readFigures } from "./figures.ts";
import { reconcileLength, tripLength } from "./length.ts";
import { distinctPlaces, isSameNamedPlace, locate, locateTogether } from "./locate.ts";
import { impliedParty } from "./party.ts";
import { findPlaceMentions } from "./place-mentions.ts";
import { assignRoles, noteOnAlternatives, type PlaceRoles } from "./places.ts";
import { EMPTY_READING, type Reading } from "./reading.ts";
import { findInterests, findPurpose, findStyle, type TasteMention } from "./tastes.ts";
import { findSightsAndStays, findWishes, type Wish } from "./wishes.ts";

function namesOf(found: readonly { name: string }[]): string[] {
  return [...new Set(found.map(({ name }) => name))];
}

function gatherWishes(named: Wish[], roles: PlaceRoles, interests: TasteMention[]): Wishes {
  const ofKind = (kind: Wish["kind"]) => named.filter((wish) => wish.kind === kind);
  const disliked = interests.filter(({ wanted }) => !wanted);
  return {
    include: namesOf([...ofKind("include"), ...ofKind("substitute")]),
    avoid: namesOf([
      ...roles.avoided
        .filter(({ matches }) => matches.length > 0)
        .map((mention) => locate(mention)),
      ...ofKind("avoid"),
      ...disliked,
    ]),
    // The brief settles which stop a stay belongs to.
    stays: namesOf(ofKind("stay")).map((name) => ({ place: "", name })),
    notes: [],
  };
}

function locatePlaces(roles: PlaceRoles, shares: (number | null)[]) {
  const origin = roles.origin && locate(roles.origin);
  const located = locateTogether(roles.destinations).map((place, index) => ({
    ...place,
    days: shares[index] ?? null,
  }));
  const destinations = distinctPlaces(
    located.filter((place) => !origin || !isSameNamedPlace(place, origin)),
  );
  return {
    origin: origin && { name: origin.name, place: origin.place },
    destinations: destinations.map(({ note, ...destination }) => destination),
    assumptions: [
      ...assume("Origin", origin?.note),
      ...assume("Destination", ...destinations.map(({ note }) => note)),
    ],
  };
}

/** Reads an English request. Whatever it does not say stays null. */
export async function readByRules(
  query: string,
  today: string,
  tools: Tools<"find_places">,
): Promise<Reading> {
  const text = tidy(query);
  const { budget, lengths, party: statedParty, dates, rest } = readFigures(text, today);
  const party = statedParty ?? impliedParty(text);
  const money = budget && budgetTerms(budget, party?.travellers ?? null);

  const found = await findPlaceMentions(rest, tools);
  const known = found.filter(({ matches }) => matches.length > 0);
  const roles = assignRoles(rest, found, findSightsAndStays(rest, known));
  const length = tripLength(text, roles.destinations, lengths);
  const places = locatePlaces(roles, length.shares);

  const named = findWishes(rest, [...known, ...roles.destinations]);
  const wording = blank(text, [...named, ...known]);
  const interests = findInterests(wording);
  const reading: Reading = {
    ...EMPTY_READING,
    ...money,
    ...places,
    start_date: dates.start,
    end_date: dates.end,
    month: dates.month,
    days: length.days,
    travellers: party?.travellers ?? null,
    purpose: findPurpose(wording)?.name ?? null,
    style: findStyle(wording)?.name ?? null,
    preferences: namesOf(interests.filter(({ wanted }) => wanted)),
    wishes: gatherWishes(named, roles, interests),
    assumptions: [
      ...places.assumptions,
      ...assume("Route", noteOnAlternatives(rest, roles.destinations)),
      ...assume("Dates", ...dates.notes),
      ...assume("Length", length.note),
      ...assume("Party", party?.note),
      ...(money?.assumptions ?? []),
    ],
  };
  return reconcileLength(reading, today);
}
