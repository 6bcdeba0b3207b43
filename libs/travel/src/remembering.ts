/**
 * For a pure function that is costly and often asked the same, such as making an `Intl` formatter.
 * The cache is bounded, because the keys can come from users. It is a plain map that drops its
 * oldest entry, because the review page loads this and has no room for a cache library.
 */
export function remembering<Value extends object | string, Key extends string | number = string>(
  make: (key: Key) => Value,
  most = 250,
): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = make(key)));
    if (known.size > most) {
      const [oldest = key] = known.keys();
      known.delete(oldest);
    }
    return value;
  };
}
