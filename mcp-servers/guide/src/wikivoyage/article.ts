import { setImmediate as yieldToOtherCalls } from "node:timers/promises";
import type { Money, Source } from "@tripmate/contracts";
import type { Page } from "./api.ts";
import { parsePage, type Listing } from "./listings.ts";
import { readRoomPrice } from "./price.ts";

const CREDIT = "Wikivoyage (CC BY-SA 4.0)";
const MOST_LISTINGS = 300;
const NAMED_ON_MAIN_PAGE = 3;

export interface CreditedListing extends Listing {
  area: string | null;
  price: Money | null;
  source: Source;
}

/** What a place's page and its district pages say, the best known first. */
export interface Article {
  sights: CreditedListing[];
  hotels: CreditedListing[];
  districts: { name: string; source: Source }[];
  tips: string[];
}

export async function readArticle(
  main: Page,
  districts: Page[],
  country: string | undefined,
): Promise<Article> {
  const overview = parsePage(main.wikitext);
  const credited = (listings: Listing[], page: Page): CreditedListing[] =>
    listings.map((listing) => ({
      ...listing,
      area: page === main ? null : areaOf(page),
      price: readRoomPrice(listing.priceText, country),
      source: sourceOf(page),
    }));

  const listings = credited(overview.listings, main);
  for (const district of districts) {
    await yieldToOtherCalls();
    listings.push(...credited(parsePage(district.wikitext).listings, district));
  }

  // Listings come in no order of merit, but a city's own page names its highlights.
  const fame = ({ name, area, kind, note, references }: CreditedListing): number =>
    references +
    (area !== null && main.wikitext.includes(name) ? NAMED_ON_MAIN_PAGE : 0) +
    (kind === "see" ? 1 : 0) +
    (note === null ? 0 : 1);
  const ranked = listings
    .map((listing) => ({ listing, fame: fame(listing) }))
    .sort((a, b) => b.fame - a.fame)
    .map(({ listing }) => listing);

  return {
    sights: ranked.filter(({ kind }) => kind !== "sleep").slice(0, MOST_LISTINGS),
    hotels: ranked.filter(({ kind }) => kind === "sleep").slice(0, MOST_LISTINGS),
    districts: districts.map((page) => ({ name: areaOf(page), source: sourceOf(page) })),
    tips: overview.safety === null ? [] : [`${overview.safety} From ${CREDIT}.`],
  };
}

const areaOf = ({ title }: Page): string => title.slice(title.lastIndexOf("/") + 1);

function sourceOf({ title }: Page): Source {
  const path = title.replaceAll(" ", "_").split("/").map(encodeURIComponent).join("/");
  return { kind: "live", name: CREDIT, url: `https://en.wikivoyage.org/wiki/${path}` };
}
