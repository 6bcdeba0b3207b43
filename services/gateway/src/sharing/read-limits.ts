// Anyone can ask for a shared plan, so each gateway bounds that work. It is counted in memory, where
// it costs Redis nothing and takes nothing from the tenant's own allowance.
import { tryLater } from "@tripmate/http";
import { sha256 } from "@tripmate/platform";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";

export const READ_LIMITS = { perLinkAMinute: 120, atOnce: 2, waiting: 200 };
const LINKS_COUNTED = 10_000;
const MINUTE_MS = 60_000;

const busy = (seconds: number) => tryLater(429, "rate_limited", "Too many reads.", seconds);

/** Gives a function that does a link's read in its turn, or refuses it before anything is looked up. */
export function createReadLimiter() {
  // By the whole link, so that whoever holds a withdrawn one cannot use up its successor's reads.
  const minutes = new LRUCache<string, { reads: number }>({ max: LINKS_COUNTED, ttl: MINUTE_MS });
  const inTurn = pLimit(READ_LIMITS.atOnce);

  return async <Result>(link: string, read: () => Promise<Result>): Promise<Result> => {
    const key = sha256(link);
    const minute = minutes.get(key) ?? { reads: 0 };
    if (minute.reads === 0) minutes.set(key, minute);
    minute.reads += 1;
    if (minute.reads > READ_LIMITS.perLinkAMinute) throw busy(minutes.getRemainingTTL(key) / 1000);
    if (inTurn.pendingCount >= READ_LIMITS.waiting) throw busy(1);
    return inTurn(read);
  };
}
