import { readServerInfo, type Host } from "@tripmate/platform";
import { tryLater } from "./problem.ts";

/** The rest of Redis's memory is kept for runs that were already accepted to grow into. */
export const MOST_USED = 0.8;
const FRESH_MS = 250;

/** For `host.shared`: gives a check that refuses new work when Redis is near its memory limit. */
export function openHeadroomCheck({ store }: Host): () => Promise<void> {
  let reading: { at: number; full: Promise<boolean> } | undefined;

  async function isFull(): Promise<boolean> {
    const info = await readServerInfo(store.redis, "memory");
    const limit = Number(info.get("maxmemory"));
    return limit > 0 && Number(info.get("used_memory")) > limit * MOST_USED;
  }

  return async () => {
    if (!reading || Date.now() - reading.at > FRESH_MS)
      reading = { at: Date.now(), full: isFull() };
    if (await reading.full) {
      throw tryLater(
        503,
        "store_full",
        "Redis is near its memory limit, so new work is refused.",
        30,
      );
    }
  };
}
