// Sorts the names by what they are to the trip. A name that fits nowhere stays unread.
import type { PlaceMatch } from "@tripmate/contracts";
import { pattern, type Span } from "@tripmate/travel/parse/text";
import { contains } from "@tripmate/travel/places";
import { placesIn } from "../places/claims.ts";
import { kmToNearest } from "../places/locate.ts";
import { isNamesakeOfRoute } from "../places/routes.ts";
import type { Clause, Sheet } from "../sheet.ts";
import type { Setting } from "../statement.ts";
import { unknownWords } from "./leftovers.ts";
import { startOfRoute, statedOrigin, swappedOrigin } from "./origin.ts";
import { DAY_TRIP, type Cast, type Role } from "./roles.ts";
import { FUNCTION_WORDS, LANDMARK_WORDS, LODGING_WORDS, NEGATIONS } from "./words.ts";

export interface Places {
  origin: Cast | undefined;
  stops: Cast[];
  avoided: Cast[];
  sights: Cast[];
  hotels: Cast[];
}

const GOING_ROLES: Role[] = ["stop", "first", "last", "only", "return_from", "see"];
const SAME_TRIP_KM = 600;
const INVITES = pattern`\b(?:add|includ|visit|stop|also|too|as well|instead|place of|rather|swap|replace|switch|change\b|about|go(?: on)? to|head|squeeze|fit|tack|throw|then|only|make it|nights?|days?|finish|end|start|begin|not|we want|decided|picked|chose|settled)`;
const THE_PARTY_IS_IN = pattern`\b(?:we(?:'re| are)|i(?:'m| am)|are still)(?: (?!\w+ing\b|days?\b|nights?\b|weeks?\b|interested)[\w(),]+){0,6} in $`;
const TAKES_A_SIGHT = pattern`\b(?:visit(?:ing)?|add|include) (?:the )?$`;
const FOR_THE_DAY = pattern`\b${DAY_TRIP} $`;
const A_DAY_IN = pattern`\b(?:a|one|1) day (?:in|at) (?:the )?$`;
const TAKES_AN_OBJECT = /^(?:the|a|it|my|our|up|between|of|over|across)$/;

const has = (name: Cast, words: ReadonlySet<string>) =>
  name.words.some(({ lower }) => words.has(lower));
const isInGuide = (name: Cast) => name.sights.length > 0 || name.planned !== null;

function isHotel(name: Cast): boolean {
  if (has(name, LODGING_WORDS)) return name.words.length > 1;
  return (
    name.role === "lodge" &&
    !name.prominent &&
    name.sights.length === 0 &&
    !has(name, LANDMARK_WORDS)
  );
}

/** Whether a name that the atlas knows is meant as that place, and not as a word. */
function isPlace(sheet: Sheet, name: Cast): boolean {
  if (!name.prominent && name.matches.length === 0) return false;
  const isCued = name.role !== "none" || name.follows !== null;
  const isMany = name.words.length > 1;
  if (!name.isWord) return name.prominent || isCued || isMany || name.words[0]?.capital === true;
  if (name.proper) return name.prominent || isCued;
  if (/\b(?:an?|some) $/i.test(sheet.before(name))) return false;
  if (name.prominent && (isMany || name.matches[0]?.kind === "country")) return true;
  // "Nice hotels" and "split between" go on, where a place's name would end.
  const next = /^ ([\p{L}']+)/u
    .exec(sheet.rest({ start: name.end, end: name.end + 20 }))?.[1]
    ?.toLowerCase();
  const goesOn =
    next !== undefined &&
    next !== "first" &&
    (!FUNCTION_WORDS.has(next) || TAKES_AN_OBJECT.test(next));
  if (!name.prominent) return !goesOn && (name.role === "origin" || name.role === "home");
  const isAdjective = /^(?:nice|split|reading|bath|cork|mobile)$/i.test(name.text);
  if (!isAdjective) return true;
  return !goesOn && (isCued || !/\p{L}/u.test(sheet.before(name)));
}

/** The names of one text, with what the rules need to judge each. */
class Sorter {
  readonly #sheet: Sheet;
  readonly #names: readonly Cast[];
  readonly #lengths: readonly Span[];
  readonly #setting: Setting;
  readonly #strangers = new Map<Clause, string[]>();
  readonly editing: boolean;

  constructor(sheet: Sheet, names: readonly Cast[], lengths: readonly Span[], setting: Setting) {
    this.#sheet = sheet;
    this.#names = names;
    this.#lengths = lengths;
    this.#setting = setting;
    this.editing = setting.draft?.brief.kind === "itinerary";
  }

  isCurrent = ({ matches }: Cast): boolean =>
    this.editing &&
    placesIn(this.#setting).some((stop) =>
      matches.some(({ name, country }) => name === stop.name && country === stop.country),
    );

  /** Whether a length stands right beside it. */
  isTimed = (name: Cast): boolean =>
    this.#lengths.some(({ start, end }) => {
      const gap =
        end <= name.start ? { start: end, end: name.start } : { start: name.end, end: start };
      return (
        gap.end - gap.start < 14 &&
        /^(?: (?:in|at|on|to|around|for|x))? ?(?:the )?$/i.test(this.#sheet.slice(gap))
      );
    });

  /** The words of its clause that are neither understood nor names nor numbers. */
  strangersBy(name: Cast): string[] {
    const clause = this.#sheet.clauseOf(name);
    const strangers = this.#strangers.get(clause) ?? this.#strangersIn(clause);
    this.#strangers.set(clause, strangers);
    return strangers;
  }

  #strangersIn(clause: Clause): string[] {
    const isName = (word: Span) =>
      this.#names.some(({ start, end }) => word.start >= start && word.end <= end);
    const unknown = unknownWords(this.#sheet, clause);
    return unknown
      .filter((word) => !isName(word) && !/^\d/.test(word.lower))
      .map(({ lower }) => lower);
  }

  /** A day trip is an outing from a stop, and so is a name that the guide has as a sight. */
  isOuting(name: Cast, places: readonly Cast[]): boolean {
    const before = this.#sheet.before(name);
    const hasBase = this.editing || places.some((other) => other !== name && other.role !== "see");
    if (hasBase && (FOR_THE_DAY.test(before) || (this.editing && A_DAY_IN.test(before)))) {
      return !this.isCurrent(name);
    }
    const followsATown =
      name.follows && places.includes(name.follows) && !this.isOuting(name.follows, places);
    if (
      this.isCurrent(name) ||
      this.isTimed(name) ||
      (followsATown && !name.isWord) ||
      !isInGuide(name)
    ) {
      return false;
    }
    if (!name.prominent) return name.isWord || name.role !== "stop" || hasBase;
    return (
      hasBase &&
      ["see", "none", "lodge"].includes(name.role) &&
      !followsATown &&
      !places.some(({ follows }) => follows === name)
    );
  }

  /** Whether its sentence leaves no doubt that the trip goes there. */
  #isFirm(name: Cast, towns: readonly Cast[]): boolean {
    if (this.isCurrent(name)) return true;
    if (name.follows && towns.includes(name.follows) && this.#isFirm(name.follows, towns)) {
      if (!this.editing || this.strangersBy(name).length === 0) return true;
    }
    const strangers = this.strangersBy(name);
    if (this.editing) {
      const isInvited =
        name.role !== "hint" &&
        name.role !== "origin" &&
        INVITES.test(this.#sheet.slice(this.#sheet.around(name)));
      return (
        isInvited &&
        strangers.length <= (name.role === "none" ? 0 : 1) &&
        !strangers.some((word) => NEGATIONS.has(word))
      );
    }
    if (this.isTimed(name) || ["first", "last", "return_from"].includes(name.role)) return true;
    const isWhereARouteLeads = this.#names.some(
      ({ role, end }) =>
        role === "origin" &&
        end === name.start - " to ".length &&
        / to $/i.test(this.#sheet.before(name)),
    );
    if (isWhereARouteLeads && !this.strangersBy(name).some((word) => NEGATIONS.has(word))) {
      return true;
    }
    const headsAList = towns.some(({ follows }) => follows === name);
    const isCued =
      GOING_ROLES.includes(name.role) ||
      (name.role === "origin" && /^ to /i.test(this.#sheet.after(name)));
    return (
      strangers.length === 0 && (isCued || (name.role === "none" && (name.prominent || headsAList)))
    );
  }

  /** A bare name that stands apart in the text, and far from the other stops, is likely something else. */
  #withoutStrays(stops: Cast[]): Cast[] {
    const headOf = (name: Cast): Cast =>
      name.follows && stops.includes(name.follows) ? headOf(name.follows) : name;
    const cued = stops.filter((name) => name.role !== "none" || this.isTimed(name));
    const heads = (cued.length > 0 ? cued : stops.slice(0, 1)).map(headOf);
    const sure = stops.filter((name) => heads.includes(headOf(name)));
    const anchors = sure.flatMap(({ matches }) => matches.slice(0, 1));
    const isNear = (place: PlaceMatch) =>
      anchors.some(({ country }) => country === place.country) ||
      kmToNearest(place, anchors) <= SAME_TRIP_KM;
    return stops.filter(
      (name) => sure.includes(name) || anchors.length === 0 || name.matches.some(isNear),
    );
  }

  /** "We are four adults in Dublin, and want a week in Rome" starts from Dublin. */
  whereThePartyIs(places: readonly Cast[]): Cast | undefined {
    const [first, second] = places;
    if (!first || !second || second.follows || this.isTimed(first)) return undefined;
    const sentence = this.#sheet.clauseOf(first).sentence;
    const isOfTheParty = THE_PARTY_IS_IN.test(this.#sheet.before(first, sentence));
    const holdsTheNext = first.matches[0]?.kind !== "city";
    return isOfTheParty && !holdsTheNext ? first : undefined;
  }

  /** The firm stops and those near them. For want of any, the likeliest of the rest. */
  stopsAmong(towns: Cast[], clues: readonly Cast[]): Cast[] {
    const plain = towns.filter((name) => this.#isFirm(name, towns));
    if (this.editing) return plain;
    const firm = this.#withoutStrays(plain);
    const [clue, ...otherClues] = clues.filter(
      ({ prominent, role, isWord, proper }) => prominent && role !== "hint" && (!isWord || proper),
    );
    const choices = [
      firm,
      towns.filter(({ role }) => GOING_ROLES.includes(role)),
      towns.filter(({ role }) => role === "hint"),
      towns.filter(({ prominent, isWord, words }) => prominent && (!isWord || words[0]?.capital)),
      towns.filter((name) => this.strangersBy(name).length === 0),
      clue && otherClues.every(({ text }) => text === clue.text) ? [clue] : [],
    ];
    const chosen = choices.find((found) => found.length > 0) ?? [];
    const anchors = chosen.flatMap(({ matches }) => matches.slice(0, 1));
    const liesOnTheWay = (name: Cast) => {
      const [place] = name.matches;
      const isCounted =
        /^[ (]*\d/.test(this.#sheet.after(name)) ||
        /\b(?:rest|remainder) $/i.test(this.#sheet.before(name));
      const isAsked = GOING_ROLES.includes(name.role) || isCounted;
      const isDenied = this.strangersBy(name).some((word) => NEGATIONS.has(word));
      if (!place || !isAsked || isDenied) return false;
      return (
        anchors.some((area) => contains(area, place)) || kmToNearest(place, anchors) <= SAME_TRIP_KM
      );
    };
    return chosen === choices.at(-1)
      ? chosen
      : towns.filter((name) => chosen.includes(name) || liesOnTheWay(name));
  }

  /** Whether a name that is no town is asked for as a sight. */
  isLandmark(name: Cast, hasStops: boolean): boolean {
    if (isInGuide(name)) return true;
    const before = this.#sheet.before(name);
    const looksLikeOne =
      name.words.length > 1 &&
      has(name, LANDMARK_WORDS) &&
      /\b(?:visit|add|includ|want|and|do|go)/i.test(before);
    const isVisited =
      name.role === "see" || (hasStops && !name.follows && TAKES_A_SIGHT.test(before));
    return name.proper && name.role !== "lodge" && (looksLikeOne || isVisited);
  }

  /** Whether a name that the atlas lacks stands where a stop would. */
  isLostStop(name: Cast, stops: readonly Cast[]): boolean {
    if (!name.proper || this.editing || has(name, LANDMARK_WORDS)) {
      return false;
    }
    if (name.follows && stops.includes(name.follows)) return !name.isWord;
    const opensTheList = stops.length === 0 || stops.some(({ follows }) => follows === name);
    return name.role === "stop" && opensTheList && /\b(?:to|in) $/i.test(this.#sheet.before(name));
  }
}

/** `clues` are the names in asides, which count only when the text has no other place. */
export function sortNames(
  sheet: Sheet,
  names: Cast[],
  around: { clues: Cast[]; lengths: Span[] },
  setting: Setting,
): Places {
  const sorter = new Sorter(sheet, names, around.lengths, setting);
  const hotels = names.filter((name) => name.role !== "avoid" && isHotel(name));
  const places = names.filter((name) => !hotels.includes(name) && isPlace(sheet, name));
  const others = names.filter((name) => !hotels.includes(name) && !places.includes(name));
  const starts = places.filter((name) => !sorter.isCurrent(name));
  const origin =
    statedOrigin(sheet, starts) ??
    (sorter.editing
      ? swappedOrigin(starts, setting)
      : (startOfRoute(sheet, starts) ?? sorter.whereThePartyIs(starts)));

  const isHome = ({ matches }: Cast) => origin && matches[0]?.name === origin.matches[0]?.name;
  const wanted = places.filter(
    (name) => name.role !== "avoid" && name.role !== "aside" && !isHome(name),
  );
  const outings = wanted.filter((name) => sorter.isOuting(name, wanted));
  const towns = wanted.filter((name) => !outings.includes(name));
  const isNamesake = (name: Cast) =>
    isNamesakeOfRoute(
      name,
      towns.filter((one) => one !== name),
    );
  const stops = sorter.stopsAmong(
    towns.filter((name) => !isNamesake(name)),
    around.clues,
  );
  const isLandmark = (name: Cast) => sorter.isLandmark(name, stops.length > 0 || sorter.editing);
  const landmarks = others.filter(
    (name) => !["avoid", "aside", "hint", "origin"].includes(name.role) && isLandmark(name),
  );
  const lost = others.filter((name) => !landmarks.includes(name) && sorter.isLostStop(name, stops));
  sheet.take(...places.filter((name) => name !== origin && isHome(name) && name.role !== "avoid"));
  return {
    origin: origin ?? others.find((name) => name.role === "origin" && name.proper),
    stops: [...stops, ...lost].sort((a, b) => a.start - b.start),
    avoided: names.filter(
      (name) => name.role === "avoid" && (places.includes(name) || name.proper || isInGuide(name)),
    ),
    sights: [...outings, ...landmarks],
    hotels,
  };
}
