import type { Env } from "@tripmate/platform";
import type { CountryNamed } from "../countries.ts";
import type { Where } from "../where.ts";
import { createApi, Unanswered, type Page } from "./api.ts";
import type { Article } from "./article.ts";
import { districtsOf, townsOf } from "./links.ts";
import { locate } from "./locate.ts";

const MOST_DISTRICTS = 30;
/** For all of one place's requests, so that the built-in guide answers before a caller gives up. */
const DEADLINE_MS = 7000;
const MOST_CACHED = 50;
const CACHE_MS = 24 * 3_600_000;

/** No article and no gap means that Wikivoyage has no page on the place. */
export interface Lookup {
  article: Article | undefined;
  gaps: string[];
}

export function createWikivoyage(
  env: Env,
  countryNamed: CountryNamed,
): (where: Where) => Promise<Lookup> {
  const api = createApi(env);
  const lookups = new Map<string, { result: Promise<Lookup>; until: number }>();

  async function lookUp(where: Where): Promise<Lookup> {
    // Callers share a look-up, so none of them may abort it.
    const deadline = AbortSignal.timeout(DEADLINE_MS);
    const fetchPages = (titles: string[]): Promise<Page[]> => api(titles, deadline);
    const districts: Page[] = [];
    const gaps: string[] = [];
    let main: Page | undefined;
    try {
      main = await locate(where, fetchPages, countryNamed);
      if (main) districts.push(...(await fetchPages(partsOf(main).slice(0, MOST_DISTRICTS))));
      // A borough such as Manhattan has districts of its own.
      const fetched = [main, ...districts].map((page) => page?.title);
      const deeper = districts.flatMap(districtsOf).filter((title) => !fetched.includes(title));
      districts.push(...(await fetchPages(deeper.slice(0, MOST_DISTRICTS))));
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      gaps.push(error.message);
    }
    if (!main) return { article: undefined, gaps };

    // The wikitext parser is large, and a fleet that is offline never needs it.
    const { readArticle } = await import("./article.ts");
    const others = districts.filter(({ title }) => title !== main.title);
    try {
      return { article: await readArticle(main, others, where.country), gaps };
    } catch {
      // The parser throws on a few malformed templates, which anyone can add to a page.
      return { article: undefined, gaps: ["Wikivoyage sent a page that could not be read."] };
    }
  }

  /** A country's cities are too far apart to be one place's sights. */
  function partsOf(page: Page): string[] {
    return [...districtsOf(page), ...(countryNamed(page.title) ? [] : townsOf(page))];
  }

  return async (where) => {
    const key = JSON.stringify([where.place.toLowerCase(), where.country, where.near]);
    const shared = lookups.get(key);
    if (shared && shared.until > Date.now()) return shared.result;
    const result = lookUp(where);
    lookups.set(key, { result, until: Date.now() + CACHE_MS });
    for (const oldest of [...lookups.keys()].slice(0, -MOST_CACHED)) lookups.delete(oldest);
    let complete = false;
    try {
      const lookup = await result;
      complete = lookup.gaps.length === 0;
      return lookup;
    } finally {
      if (!complete) lookups.delete(key);
    }
  };
}
