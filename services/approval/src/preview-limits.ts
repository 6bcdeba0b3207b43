// Previews take the final agent's time, and a link's holder is under no tenant's rate limit.
import { tryLater } from "@tripmate/http";
import type { Store } from "@tripmate/platform";
import type { TripRun } from "@tripmate/workflow";
import { RateLimiterRedis } from "rate-limiter-flexible";

/** `atOnce` is for each replica, and a tenant's is below a worker's concurrency. */
const SHARES = [
  { whose: "run", idOf: ({ id }: TripRun) => id, perMinute: 60, atOnce: 2 },
  { whose: "tenant", idOf: ({ tenant }: TripRun) => tenant, perMinute: 300, atOnce: 3 },
];

/** Gives a function that does a preview's work, unless its run or its tenant has had its share. */
export function createPreviewLimiter({ redis, prefix }: Store) {
  const minutes = new RateLimiterRedis({
    storeClient: redis,
    keyPrefix: `${prefix}:previews`,
    points: Number.MAX_SAFE_INTEGER,
    duration: 60,
  });
  const underWay = new Set<{ run: TripRun }>();

  /** A run that is over its share uses up none of its tenant's. */
  async function countInMinute(run: TripRun): Promise<void> {
    for (const { whose, idOf, perMinute } of SHARES) {
      const { consumedPoints, msBeforeNext } = await minutes.consume(`${whose}:${idOf(run)}`);
      if (consumedPoints <= perMinute) continue;
      const detail = `This ${whose} is over its ${perMinute} previews a minute.`;
      throw tryLater(429, "rate_limited", detail, msBeforeNext / 1000);
    }
  }

  return async <Result>(run: TripRun, work: () => Promise<Result>): Promise<Result> => {
    for (const { whose, idOf, atOnce } of SHARES) {
      const own = [...underWay].filter((other) => idOf(other.run) === idOf(run));
      if (own.length < atOnce) continue;
      throw tryLater(429, "previews_busy", `This ${whose} has ${atOnce} previews under way.`);
    }
    const entry = { run };
    underWay.add(entry);
    try {
      await countInMinute(run);
      return await work();
    } finally {
      underWay.delete(entry);
    }
  };
}
