import { LRUCache } from "lru-cache";

/**
 * For a pure function that is costly and often asked the same, such as making an `Intl` formatter.
 * The cache is bounded, because the keys can come from users.
 */
export function remembering<Value extends object | string, Key extends string | number = string>(
  make: (key: Key) => Value,
): (key: Key) => Value {
  const known = new LRUCache<Key, Value>({ max: 250, memoMethod: (key) => make(key) });
  return (key) => known.memo(key);
}
