import type { Store } from "@tripmate/platform";
import { RateLimiterRedis } from "rate-limiter-flexible";

/**
 * Gives a function that counts a mail in its tenant's hour, which all notifiers share. That gives
 * null if the mail may go, or else the time when the next hour begins.
 */
export function createQuota({ redis, prefix }: Store, perHour: number) {
  const counter = new RateLimiterRedis({
    storeClient: redis,
    keyPrefix: `${prefix}:mails`,
    points: Number.MAX_SAFE_INTEGER,
    duration: 3600,
  });

  return async (tenant: string): Promise<number | null> => {
    const { consumedPoints, msBeforeNext } = await counter.consume(tenant);
    return consumedPoints <= perHour ? null : Date.now() + msBeforeNext;
  };
}
