import { isStoreOutage, type Store } from "@tripmate/platform";
import { RateLimiterRedis } from "rate-limiter-flexible";

/** Gives a function that counts a request in its tenant's minute, which all replicas share. */
export function createRequestCounter({ redis, prefix }: Store) {
  // It only counts: each tenant has a limit of its own.
  const limiter = new RateLimiterRedis({
    storeClient: redis,
    keyPrefix: `${prefix}:requests`,
    points: Number.MAX_SAFE_INTEGER,
    duration: 60,
  });

  return async (tenant: string): Promise<{ requests: number; secondsLeft: number }> => {
    try {
      const { consumedPoints, msBeforeNext } = await limiter.consume(tenant);
      return { requests: consumedPoints, secondsLeft: msBeforeNext / 1000 };
    } catch (error) {
      // A full Redis refuses the count, yet must still serve the reads and deletions that free it.
      if (isStoreOutage(error)) return { requests: 0, secondsLeft: 0 };
      throw error;
    }
  };
}
