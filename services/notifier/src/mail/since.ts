// When mail was turned on. It outlives a notifier, so that what happens during a restart is mailed.
import type { Store } from "@tripmate/platform";

const keyOf = ({ prefix }: Store) => `${prefix}:mail-since`;

/** Gives the time from which events are mailed. It reads first, as a full Redis takes no write. */
export async function markMailOn(store: Store): Promise<number> {
  const known = await store.redis.get(keyOf(store));
  if (known !== null) return Number(known);
  await store.redis.set(keyOf(store), Date.now(), "NX");
  return markMailOn(store);
}

export async function markMailOff(store: Store): Promise<void> {
  await store.redis.del(keyOf(store));
}
