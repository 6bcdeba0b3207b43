import { LRUCache } from "lru-cache";

const MOST_CHARACTERS = 2_000_000;
/** A server reached over HTTP can be upgraded while this process runs. */
const LIFETIME_MS = 10 * 60_000;

/** Answers from bundled data, too cheap to be worth a trip to Redis. */
export type MemoryCache = LRUCache<string, string>;

export function createMemoryCache(): MemoryCache {
  return new LRUCache({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (json, key) => key.length + json.length,
    ttl: LIFETIME_MS,
  });
}
