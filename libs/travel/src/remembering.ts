import { LRUCache } from "lru-cache";

/**
 * For a pure function that is costly and often asked the same, such as making an `Intl` formatter.
 * The cache is bounded, because the keys can come from users.
 */
export function remembering<Value extends object | string, Key extends string | number = string>(
  make: (key: Key) => Value,
  most = 250,
): (key: Key) => Value {
  const known = new LRUCache<Key, Value>({ max: most });
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = make(key)));
    return value;
  };
}
