import { overlaps, pattern, textBefore, type Span } from "@tripmate/travel/parse/text";
import { contains } from "./locate.ts";
import type { PlaceMention } from "./place-mentions.ts";

/** The part that each named place has in the trip. */
export interface PlaceRoles {
  origin: PlaceMention | null;
  destinations: PlaceMention[];
  avoided: PlaceMention[];
}

/** The last stop of "into Milan and out of Rome" is no origin. */
const LEAVES_THE_LAST_STOP = pattern`\binto [^.;]{1,40} (?:out of|(?:home|back) from) $`;
const LAYOVER = pattern`\blayover in $`;

/** "Kyoto in Japan" is one place, like "Kyoto, Japan" and "Japan's Kyoto". */
function joinQualified(text: string, found: readonly PlaceMention[]): PlaceMention[] {
  const joined: PlaceMention[] = [];
  for (const mention of found) {
    const previous = joined.at(-1);
    const [area] = mention.matches;
    const link = previous ? text.slice(previous.end, mention.start) : "";
    const [outer] = previous?.matches ?? [];
    if (previous && outer && area && /^(?:'s)? $/i.test(link) && contains(outer, area)) {
      joined.splice(-1, 1, { ...mention, start: previous.start, cue: previous.cue });
      continue;
    }
    const qualifies = previous && area && /^ in $/i.test(link);
    const matches = qualifies ? previous.matches.filter((place) => contains(area, place)) : [];
    if (previous && matches.length > 0) {
      joined.splice(-1, 1, { ...previous, end: mention.end, matches });
    } else {
      joined.push(mention);
    }
  }
  return joined;
}

/** The first place of "Delhi to Goa", when nothing before it makes it a destination. */
function startOfRoute(text: string, found: readonly PlaceMention[]): PlaceMention | undefined {
  const [first, second] = found;
  if (!first || !second) return undefined;
  const link = text.slice(first.end, second.start);
  const free = first.cue === "none" || /\b(?:for|of) $/i.test(textBefore(text, first));
  const isFlight = /^ ?- ?$/.test(link) && found.length === 2 && /\b(?:flights?|fly)\b/i.test(text);
  const between = /\b(?:flights?|fly\w*|trains?) between $/i.test(textBefore(text, first));
  return between || (free && (isFlight || /^ to (?:the )?$/i.test(link))) ? first : undefined;
}

/** "Tokyo or Seoul" is planned as both, which its writer must be told. */
export function noteOnAlternatives(text: string, places: readonly PlaceMention[]): string | null {
  const offered = places.some((place, index) => {
    const next = places[index + 1];
    return next && /^,? (?:or|vs\.?|versus) (?:maybe )?$/i.test(text.slice(place.end, next.start));
  });
  return offered ? "a choice of places is offered, and all of them are taken." : null;
}

export function isPartOfName(mention: Span, names: readonly Span[]): boolean {
  return names.some(
    (name) => overlaps(name, mention) && (name.start < mention.start || name.end > mention.end),
  );
}

const isKnown = ({ matches }: PlaceMention): boolean => matches.length > 0;

/** What is "visited" and unknown to the atlas is a sight, unless it is in a list of places. */
function surelyStops(wanted: readonly PlaceMention[]): PlaceMention[] {
  const known = wanted.filter(isKnown);
  const listsPlaces = known.length === 0 || known.some(({ cue }) => cue === "visit");
  return wanted.filter((mention, index) => {
    if (isKnown(mention)) return true;
    if (mention.cue !== "visit") return mention.cue === "to" || mention.listed;
    return listsPlaces && (mention.listed || wanted[index + 1]?.listed);
  });
}

/** `landmarks` are the names of sights and hotels, in which a place's name is only a hint. */
export function assignRoles(
  text: string,
  mentions: readonly PlaceMention[],
  landmarks: readonly Span[],
): PlaceRoles {
  const found = joinQualified(text, mentions).map((mention): PlaceMention =>
    LEAVES_THE_LAST_STOP.test(textBefore(text, mention)) ? { ...mention, cue: "to" } : mention,
  );
  // A trip "to Tokyo Disneyland" goes to Tokyo.
  const isEndpoint = ({ cue, matches }: PlaceMention) =>
    ["to", "from"].includes(cue) && matches.length > 0;
  const free = found.filter((mention) => isEndpoint(mention) || !isPartOfName(mention, landmarks));
  const starts = free.filter(({ cue }) => cue === "from");
  // Of "from Canada but living in Berlin", the journey starts in the city.
  const origin =
    starts.find(({ matches }) => matches[0] && matches[0].kind !== "country") ??
    starts.find(isKnown) ??
    starts[0] ??
    startOfRoute(text, free) ??
    null;

  const isWanted = (mention: PlaceMention) =>
    mention !== origin && !["from", "avoid", "aside"].includes(mention.cue);
  const sure = surelyStops(free.filter(isWanted));
  const hinted = found.filter(isWanted);
  const layover = found.find((mention) => LAYOVER.test(textBefore(text, mention)));
  const fallback = hinted.find(isKnown) ?? hinted[0] ?? layover;
  return {
    origin,
    destinations: sure.length > 0 || !fallback ? sure : [fallback],
    avoided: free.filter(({ cue }) => cue === "avoid"),
  };
}
