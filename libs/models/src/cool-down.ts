import { hashJson, type Logger, type Store } from "@tripmate/platform";
import type { ModelSettings } from "./settings.ts";

/** A pause that one provider asked for, shared by every replica that uses the same model. */
export interface CoolDown {
  remainingMs(): Promise<number>;
  /** Never shortens a pause that is already running. */
  start(delayMs: number): Promise<void>;
}

/** Best effort: while Redis is down, calls go ahead and the provider can refuse them itself. */
export function openCoolDown(settings: ModelSettings, store: Store, log: Logger): CoolDown {
  const digest = hashJson([settings.url, settings.model]).slice(0, 16);
  const key = `${store.prefix}:model-cool-down:${digest}`;

  return {
    async remainingMs() {
      return Math.max(0, await store.redis.pttl(key).catch(() => 0));
    },
    async start(delayMs) {
      await store.redis
        .multi()
        .set(key, "1", "PX", delayMs, "NX")
        .pexpire(key, delayMs, "GT")
        .exec()
        .catch((err: unknown) => log.warn({ err }, "could not share the model's cool-down"));
    },
  };
}
