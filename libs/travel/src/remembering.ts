import QuickLRU from "quick-lru";

/**
 * For a pure function that is costly and often asked the same, such as making an `Intl` formatter.
 * The cache is bounded, because the keys can come from users.
 */
export function remembering<Value, Key = string>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new QuickLRU<Key, Value>({ maxSize: 250 });
  return (key) => {
    const value = known.get(key) ?? make(key);
    known.set(key, value);
    return value;
  };
}
