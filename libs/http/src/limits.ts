import { TenantLimits } from "@tripmate/contracts";
import { readSettings, setting, type Host } from "@tripmate/platform";
import { z } from "zod";

const limit = setting.wholeNumber(1, 1_000_000_000);
export const LimitSettings = z.object({
  TRIPMATE_REQUESTS_PER_MINUTE: limit.default(60_000),
  TRIPMATE_RUNS_IN_FLIGHT: limit.default(10_000),
  TRIPMATE_TOKENS_PER_RUN: limit.default(200_000),
  TRIPMATE_OPEN_STREAMS: limit.default(1000),
  TRIPMATE_MEMORY_PERCENT: setting.wholeNumber(1, 100).default(80),
  TRIPMATE_GATEWAY_STREAMS: limit.default(4000),
});

const Overrides = TenantLimits.partial();

/** For `host.shared`: each tenant's limits, which default to the fleet's settings. */
export function openLimits({ env, store: { redis, prefix } }: Host) {
  const settings = readSettings(LimitSettings, env);
  const key = `${prefix}:limits`;
  return {
    async read(tenant: string): Promise<TenantLimits> {
      const own = Overrides.parse(JSON.parse((await redis.hget(key, tenant)) ?? "{}"));
      return {
        requests_per_minute: own.requests_per_minute ?? settings.TRIPMATE_REQUESTS_PER_MINUTE,
        runs_in_flight: own.runs_in_flight ?? settings.TRIPMATE_RUNS_IN_FLIGHT,
        tokens_per_run: own.tokens_per_run ?? settings.TRIPMATE_TOKENS_PER_RUN,
        open_streams: own.open_streams ?? settings.TRIPMATE_OPEN_STREAMS,
        memory_percent: own.memory_percent ?? settings.TRIPMATE_MEMORY_PERCENT,
      };
    },

    async write(tenant: string, overrides: z.infer<typeof Overrides>): Promise<void> {
      await redis.hset(key, tenant, JSON.stringify(overrides));
    },
  };
}
