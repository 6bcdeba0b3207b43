// Which tenants let only people who are signed in decide.
import type { Store } from "@tripmate/platform";

const keyOf = ({ prefix }: Store) => `${prefix}:sign-in-required`;

export async function isSignInRequired(store: Store, tenant: string): Promise<boolean> {
  return (await store.redis.sismember(keyOf(store), tenant)) === 1;
}

export async function setSignInRequired(store: Store, tenant: string, isRequired: boolean) {
  await (isRequired
    ? store.redis.sadd(keyOf(store), tenant)
    : store.redis.srem(keyOf(store), tenant));
}
