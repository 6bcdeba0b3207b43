import type { Where } from "../where.ts";
import type { Article } from "./article.ts";

const MOST_REMEMBERED = 50;
const REMEMBER_MS = 24 * 3_600_000;

/** No article and no gap means that Wikivoyage has no page on the place. */
export interface Lookup {
  article: Article | undefined;
  gaps: string[];
}

export type LookUpPlace = (where: Where) => Promise<Lookup>;

/** Callers share a look-up while it is in flight, and afterwards unless it left a gap. */
export function remembering(lookUp: LookUpPlace): LookUpPlace {
  const lookups = new Map<string, { result: Promise<Lookup>; until: number }>();

  return (where) => {
    const key = JSON.stringify([where.place.toLowerCase(), where.country, where.near]);
    const shared = lookups.get(key);
    if (shared && shared.until > Date.now()) return shared.result;

    const result = lookUp(where);
    lookups.set(key, { result, until: Date.now() + REMEMBER_MS });
    for (const oldest of [...lookups.keys()].slice(0, -MOST_REMEMBERED)) lookups.delete(oldest);
    const forget = () => lookups.delete(key);
    result.then(({ gaps }) => gaps.length > 0 && forget(), forget);
    return result;
  };
}
