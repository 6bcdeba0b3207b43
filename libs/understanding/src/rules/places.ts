// Decides which names are the origin, the stops, sights and hotels, and states them.
import type { Place } from "@tripmate/contracts";
import { pattern } from "@tripmate/travel/parse/text";
import { lastOf } from "@tripmate/travel/requirements";
import type { ReadingTools } from "../places/atlas.ts";
import { locateSight, originClaim, placesIn } from "../places/claims.ts";
import { locate } from "../places/locate.ts";
import { routeNamed } from "../places/routes.ts";
import type { Sheet } from "../sheet.ts";
import type { Setting } from "../statement.ts";
import { unknownWords } from "./leftovers.ts";
import type { Cast } from "./roles.ts";
import { FUNCTION_WORDS, LANDMARK_WORDS, LODGING_WORDS } from "./words.ts";

const STOP_ROLES = ["stop", "first", "last", "only", "return_from", "see"];
const INVITES = pattern`\b(?:add|includ|visit|stop|also|too|as well|instead|swap|replace|switch|change|about|go to|squeeze|fit|throw in|then|only|make it|nights?|days?|finish|end|start)`;

/** Whether a name that the atlas knows is meant as that place, and not as a word. */
function isPlace(sheet: Sheet, name: Cast): boolean {
  if (!name.prominent && name.matches.length === 0) return false;
  const isCued = name.role !== "none" || name.follows !== null;
  if (!name.isWord)
    return name.prominent || name.words[0]?.capital === true || isCued || name.text.includes(" ");
  if (name.proper) return name.prominent || isCued;
  // "Nice hotels" and "split between" go on, where a place's name would end.
  const next = /^ ([\p{L}']+)/u
    .exec(sheet.rest({ start: name.end, end: name.end + 20 }))?.[1]
    ?.toLowerCase();
  const goesOn =
    next !== undefined &&
    (!FUNCTION_WORDS.has(next) || /^(?:the|a|it|my|our|up|between|of|over|across)$/.test(next));
  const isMany = name.words.length > 1 || name.matches[0]?.kind === "country";
  if (name.prominent && isMany && !/\b(?:a|an|some) $/i.test(sheet.before(name))) return true;
  return (
    !goesOn &&
    (name.prominent
      ? isCued || !/\p{L}/u.test(sheet.before(name))
      : ["origin", "home"].includes(name.role))
  );
}

const has = (name: Cast, words: ReadonlySet<string>) =>
  name.words.some(({ lower }) => words.has(lower));
const isHotel = (name: Cast) =>
  (has(name, LODGING_WORDS) && name.words.length > 1) ||
  (name.role === "lodge" &&
    !name.prominent &&
    name.sights.length === 0 &&
    !has(name, LANDMARK_WORDS));

export interface Places {
  origin: Cast | null;
  stops: Cast[];
  avoided: Cast[];
  sights: Cast[];
  hotels: Cast[];
}

/** A journey starts where "from" says, or else where the writer lives, or else at the A of "A to B". */
function originAmong(
  sheet: Sheet,
  places: Cast[],
  isStop: (name: Cast) => boolean,
  editing: boolean,
): Cast | null {
  const starts = places.filter((name) => ["origin", "home"].includes(name.role) && !isStop(name));
  const leadsOn = (name: Cast) =>
    /^ ?(?:to|-) ?(?:the )?$/i.test(
      sheet.text.slice(name.end, places[places.indexOf(name) + 1]?.start ?? 0),
    );
  const isCity = ({ matches }: Cast) => matches[0]?.kind !== "country";
  const isAnothers = (name: Cast) =>
    /\b(?:friend|client|colleague|cousin|sister|brother|team)s? (?:\w+ )?from $/i.test(
      sheet.before(name),
    );
  const rank = (name: Cast) =>
    4 * Number(isCity(name)) -
    3 * Number(isAnothers(name)) +
    Number(name.role === "origin") -
    2 * Number(starts.length > 1 && leadsOn(name));
  const [stated] = starts.toSorted((a, b) => rank(b) - rank(a));
  if (stated ?? editing) return stated ?? null;
  const opens = (name: Cast) =>
    name.role === "none" || /\b(?:flights?|trains?) between $/i.test(sheet.before(name));
  const isDashed = (name: Cast) =>
    /^ ?-/.test(sheet.after(name, sheet.clauseOf(name).sentence)) &&
    name.matches[0]?.matched !== "airport" &&
    !/\b(?:fl[iy]|return)/i.test(sheet.text);
  return (
    places.find(
      (name) =>
        opens(name) && !name.follows && (leadsOn(name) || name.role !== "none") && !isDashed(name),
    ) ?? null
  );
}

/** Sorts the names by what they are to the trip. Those in no list stay unread. */
export function sortNames(sheet: Sheet, names: Cast[], setting: Setting, clues: Cast[]): Places {
  const editing = setting.draft?.brief.kind === "itinerary";
  const current = placesIn(setting);
  const isStop = ({ matches }: Cast) =>
    editing &&
    matches.some((match) =>
      current.some(({ name, country }) => name === match.name && country === match.country),
    );
  const hotels = names.filter((name) => name.role !== "avoid" && isHotel(name));
  const located = names.filter((name) => !hotels.includes(name) && isPlace(sheet, name));
  const origin = originAmong(sheet, located, isStop, editing);
  const others = located.filter(
    (name) =>
      name !== origin &&
      name.role !== "avoid" &&
      name.role !== "aside" &&
      name.matches[0]?.name !== (origin?.matches[0]?.name ?? ""),
  );

  // A day trip is an outing from a stop, and a name that the guide has as a sight mostly is one.
  const isOuting = (name: Cast): boolean => {
    const isVisited =
      name.role === "see" || name.role === "none" || name.role === "lodge" || !name.prominent;
    const hasBase = editing || others.some((other) => other !== name && other.role !== "see");
    const isKnown = name.sights.length > 0 || name.planned !== null;
    const isListed =
      name.follows && others.includes(name.follows) && !isOuting(name.follows) && name.prominent;
    const isTimed = /(?:nights?|days|weeks?) (?:in|at|on) (?:the )?$/i.test(sheet.before(name));
    const dayTrip = /\b(?:day[ -]?trip|excursion) (?:out )?to $/i.test(sheet.before(name));
    return (
      !isStop(name) &&
      !isListed &&
      !isTimed &&
      ((isKnown && isVisited && (hasBase || !name.prominent)) || (dayTrip && hasBase))
    );
  };
  const towns = others.filter((name) => !isOuting(name));
  const isClean = (name: Cast) =>
    unknownWords(sheet, sheet.clauseOf(name)).filter(
      (word) => !names.some((other) => other.words.includes(word)),
    ).length === 0;
  const isFirm = (name: Cast): boolean => {
    if (isStop(name) || (name.follows && towns.includes(name.follows) && isFirm(name.follows)))
      return true;
    if (editing)
      return isClean(name) && name.role !== "hint" && INVITES.test(sheet.clauseOf(name).text);
    const isTimed = /¦ (?:in|at|on|to|around) (?:the )?$/.test(
      sheet.rest({ start: Math.max(0, name.start - 14), end: name.start }),
    );
    return (
      isTimed ||
      (isClean(name) &&
        (STOP_ROLES.includes(name.role) ||
          name.role === "origin" ||
          (name.role === "none" &&
            (name.prominent || towns.some((other) => other.follows === name)))))
    );
  };
  const firm = towns.filter(isFirm);
  const fallbacks =
    editing || firm.length > 0
      ? []
      : [
          towns.filter(({ role }) => STOP_ROLES.includes(role)),
          towns.filter(({ role }) => role === "hint"),
          towns.filter(({ prominent }) => prominent),
          towns.filter(isClean),
          clues.filter(
            (clue) =>
              clue.prominent &&
              clues.every(({ prominent, text }) => !prominent || text === clue.text),
          ),
        ];
  const stops = fallbacks.find((found) => found.length > 0) ?? firm;

  const unplaced = names.filter((name) => !located.includes(name) && !hotels.includes(name));
  const isLandmark = (name: Cast): boolean =>
    name.sights.length > 0 ||
    name.planned !== null ||
    (name.proper &&
      (name.role === "see" ||
        (name.role !== "lodge" &&
          has(name, LANDMARK_WORDS) &&
          name.words.length > 1 &&
          /\b(?:visit|add|includ|want|and|do|go)/i.test(sheet.before(name))) ||
        (stops.length + current.length > 0 &&
          /\b(?:visit(?:ing)?|add|include) (?:the )?$/i.test(sheet.before(name)) &&
          !name.follows)));
  const sights = [
    ...others.filter(isOuting),
    ...unplaced.filter(
      (name) => !["avoid", "aside", "hint", "origin"].includes(name.role) && isLandmark(name),
    ),
  ];
  const isLost = (name: Cast) =>
    name.proper &&
    !sights.includes(name) &&
    !routeNamed(name.text) &&
    !has(name, LANDMARK_WORDS) &&
    !editing &&
    ((/\b(?:to|in) $/i.test(sheet.before(name)) &&
      name.role === "stop" &&
      (stops.length === 0 || stops.some(({ follows }) => follows === name))) ||
      (name.follows !== null && stops.includes(name.follows) && !name.isWord));
  const lostOrigin = unplaced.find((name) => name.role === "origin" && name.proper);
  return {
    origin: origin ?? lostOrigin ?? null,
    stops: [...stops, ...unplaced.filter(isLost)].sort((a, b) => a.start - b.start),
    avoided: names.filter(
      (name) =>
        name.role === "avoid" && (located.includes(name) || name.proper || isLandmark(name)),
    ),
    sights,
    hotels,
  };
}

/** States all but the stops, which are `near`. */
export async function stateNames(
  sheet: Sheet,
  { origin, avoided, sights, hotels }: Places,
  near: Place[],
  setting: Setting,
  tools: ReadingTools,
) {
  if (origin) sheet.state(originClaim(origin.text, locate(origin, near)), origin, origin.cue);
  const oldOrigin = lastOf(setting.requirements, "origin")?.place.name;
  for (const name of avoided) {
    const place =
      name.sights.length > 0 && !name.prominent ? null : (locate(name, near)?.place ?? null);
    if (origin && place && place.name === oldOrigin) sheet.take(name, name.cue);
    else
      sheet.state(
        {
          kind: "avoid",
          name: place?.name ?? name.planned ?? name.sights[0]?.name ?? name.text,
          place,
        },
        name,
        name.cue,
      );
  }
  for (const name of sights) {
    const known = await locateSight(name.planned ?? name.text, name.sights, near, tools);
    const sight = name.planned
      ? { ...known, name: name.planned }
      : { ...known, town: known.town ?? locate(name, near)?.place ?? null };
    sheet.state(
      { kind: "sight", ...sight, when: name.day?.when ?? null, part: name.day?.part ?? null },
      name,
      name.cue,
      ...(name.day?.spans ?? []),
    );
  }
  for (const name of hotels) {
    const stop = near.find((place) =>
      sheet.after(name).toLowerCase().startsWith(` in ${place.name.toLowerCase()}`),
    );
    sheet.state({ kind: "stay", name: name.text, stop: stop?.name ?? null }, name, name.cue);
  }
}
