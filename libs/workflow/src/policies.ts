// Each tenant's travel policy. Its count of versions shares one key with it, and outlives it.
import { TravelPolicy } from "@tripmate/contracts";
import { defineScript, type Store } from "@tripmate/platform";

const keyOf = ({ prefix }: Store, tenant: string) => `${prefix}:policy:${tenant}`;

const replaceRules = defineScript(`
  redis.call("HSET", KEYS[1], "rules", ARGV[1])
  return redis.call("HINCRBY", KEYS[1], "version", 1)
`);

export async function readTravelPolicy(store: Store, tenant: string) {
  const [version, rules] = await store.redis.hmget(keyOf(store, tenant), "version", "rules");
  if (!rules) return undefined;
  return TravelPolicy.parse({ ...JSON.parse(rules), version: Number(version) });
}

export async function saveTravelPolicy(
  store: Store,
  tenant: string,
  rules: Omit<TravelPolicy, "version">,
): Promise<TravelPolicy> {
  const version = await replaceRules(store.redis, [keyOf(store, tenant)], [JSON.stringify(rules)]);
  return TravelPolicy.parse({ ...rules, version });
}

/** False if there is none. */
export async function removeTravelPolicy(store: Store, tenant: string): Promise<boolean> {
  return (await store.redis.hdel(keyOf(store, tenant), "rules")) > 0;
}
