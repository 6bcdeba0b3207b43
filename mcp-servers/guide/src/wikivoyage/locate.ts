import { distanceKm } from "@tripmate/travel/geo";
import type { CountryNamed } from "../countries.ts";
import { keyOf } from "../names.ts";
import type { Where } from "../where.ts";
import { Ambiguous, type FetchPages, type Page } from "./api.ts";
import { isDisambiguation, linksIn, parentOf, positionOf } from "./links.ts";

const SAME_PLACE_KM = 100;
const MOST_NAMESAKES = 12;
const MOST_ANCESTORS = 6;

type Fetch = (titles: string[]) => ReturnType<FetchPages>;

/** The page on this very place. A namesake elsewhere is worse than no page. */
export async function locate(
  where: Where,
  fetchPages: Fetch,
  countryNamed: CountryNamed,
): Promise<Page | undefined> {
  /** Climbs the page's breadcrumbs: Paris (Texas), Texas, United States of America. */
  async function countryOf(page: Page, stepsLeft: number): Promise<string | undefined> {
    const parent = parentOf(page);
    const country = countryNamed(page.title) ?? countryNamed(parent ?? "");
    if (country !== undefined || parent === undefined || stepsLeft === 0) return country;
    const [above] = await fetchPages([parent]);
    return above && countryOf(above, stepsLeft - 1);
  }

  async function firstMatch(pages: Page[]): Promise<Page | undefined> {
    const { near, country } = where;
    const places = pages.filter((page) => !isDisambiguation(page));
    if (!near && !country) return places[0];
    const close = places.find((page) => {
      const at = positionOf(page);
      return near && at && distanceKm(near, at) <= SAME_PLACE_KM;
    });
    if (close) return close;
    for (const page of places) {
      // A town that is far away is another town. A region's centre may well be far.
      if (near && positionOf(page) && !isRegion(page)) continue;
      if ((await countryOf(page, MOST_ANCESTORS)) === country) return page;
    }
    return undefined;
  }

  const spellings = [where.place, titleCase(where.place)];
  const pages = await fetchPages(spellings.flatMap((name) => [name, `${name} (disambiguation)`]));
  const direct = await firstMatch(pages);
  if (direct) return direct;

  const namesakes = pages
    .filter(isDisambiguation)
    .flatMap((page) => linksIn(page.wikitext))
    .filter((title) => keyOf(title).startsWith(keyOf(where.place)))
    .filter((title) => !pages.some((page) => page.title === title));
  if (namesakes.length > 0 && !where.near && !where.country) {
    throw new Ambiguous(`Wikivoyage has several places called ${where.place}: name the country.`);
  }
  return firstMatch(await fetchPages(namesakes.slice(0, MOST_NAMESAKES)));
}

const STATUS_OF_REGION = /\{\{ ?(?:outline|usable|guide|star|extra) ?(?:region|country|park)/i;
const isRegion = ({ wikitext }: Page): boolean => STATUS_OF_REGION.test(wikitext);

const titleCase = (name: string): string =>
  name.toLowerCase().replace(/(?<=^|[ -])\p{L}/gu, (initial) => initial.toUpperCase());
