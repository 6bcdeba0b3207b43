import type { Env } from "@tripmate/platform";
import { createLogger } from "@tripmate/platform/log";
import type { CountryNamed } from "../countries.ts";
import type { Where } from "../where.ts";
import { Ambiguous, createApi, Unanswered, WIKIVOYAGE_GAP, type Page } from "./api.ts";
import { districtsOf, townsOf } from "./links.ts";
import { locate } from "./locate.ts";
import { remembering, type LookUpPlace, type Lookup } from "./lookups.ts";

const MOST_DISTRICTS = 30;
/** For all of one place's requests, so that the built-in guide answers before a caller gives up. */
const DEADLINE_MS = 7000;

export function createWikivoyage(env: Env, countryNamed: CountryNamed): LookUpPlace {
  const api = createApi(env);
  const log = createLogger(env);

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
      gaps.push(error instanceof Ambiguous ? error.message : WIKIVOYAGE_GAP);
    }
    if (!main) return { article: undefined, gaps };

    // The wikitext parser is large, and a fleet that is offline never needs it.
    const { readArticle } = await import("./article.ts");
    const others = districts.filter(({ title }) => title !== main.title);
    try {
      return { article: await readArticle(main, others, where.country), gaps };
    } catch (err) {
      // The parser throws on a few malformed templates, which anyone can add to a page.
      log.warn({ err, source: "Wikivoyage" }, "could not read a page");
      return { article: undefined, gaps: [WIKIVOYAGE_GAP] };
    }
  }

  /** A country's cities are too far apart to be one place's sights. */
  function partsOf(page: Page): string[] {
    return [...districtsOf(page), ...(countryNamed(page.title) ? [] : townsOf(page))];
  }

  return remembering(lookUp);
}
