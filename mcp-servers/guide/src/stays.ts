import { TravelStyle, type StayOption } from "@tripmate/contracts";
import { BUILT_IN, type Destination } from "./destinations.ts";
import { keyOf } from "./names.ts";
import type { Article } from "./wikivoyage/article.ts";

const MOST_HOTELS = 9;
const MOST_DISTRICTS = 3;

interface Candidate {
  /** Null where the source does not say, which ranks just behind a match. */
  style: TravelStyle | null;
  stay: Omit<StayOption, "place">;
}

/** The closest to the style first and, among equals, named hotels before areas. */
export function mergeStays(
  place: string,
  wanted: TravelStyle,
  known: Destination | undefined,
  article: Article | undefined,
): StayOption[] {
  const level = (style: TravelStyle): number => TravelStyle.options.indexOf(style);
  const mismatch = ({ style }: Candidate): number =>
    style === null ? 0.5 : Math.abs(level(style) - level(wanted));
  const byFit = (a: Candidate, b: Candidate): number => mismatch(a) - mismatch(b);

  const hotels = hotelsOf(article).toSorted(byFit).slice(0, MOST_HOTELS);
  const areas = known ? areasOf(known) : districtsOf(article);
  return [...hotels, ...areas]
    .toSorted(byFit)
    .map(({ stay, style }) => ({ place, ...stay, ...(style ? { style } : {}) }));
}

function hotelsOf(article: Article | undefined): Candidate[] {
  const listings = article?.hotels ?? [];
  const keys = listings.map(({ name }) => keyOf(name));
  return listings
    .filter((listing, index) => keys.indexOf(keyOf(listing.name)) === index)
    .map(({ style, name, area, note, url, price, source }) => ({
      style,
      stay: { kind: "hotel", name, area, note, url, price, source },
    }));
}

const AREA = { kind: "area", url: null, price: null } as const;

function areasOf({ areas }: Destination): Candidate[] {
  return areas.map(({ style, name, note }) => ({
    style,
    stay: { ...AREA, name, area: name, note, source: BUILT_IN },
  }));
}

function districtsOf(article: Article | undefined): Candidate[] {
  return (article?.districts ?? []).slice(0, MOST_DISTRICTS).map(({ name, source }) => ({
    style: null,
    stay: { ...AREA, name, area: name, note: null, url: source.url, source },
  }));
}
