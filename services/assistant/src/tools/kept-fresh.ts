import { setTimeout as sleep } from "node:timers/promises";

interface Freshness {
  maxAgeMs: number;
  /** How long a caller waits for a newer value before it takes the older one. */
  patienceMs: number;
}

/** Loads a value now, and again when it is asked for and has grown old. `load` must not reject. */
export function keptFresh<Value>(
  load: () => Promise<Value>,
  { maxAgeMs, patienceMs }: Freshness,
): () => Promise<Value> {
  let known = load();
  let loadedAt = Date.now();
  let renewal: Promise<unknown> = Promise.resolve();

  return async () => {
    if (Date.now() - loadedAt > maxAgeMs) {
      loadedAt = Date.now();
      const loaded = load().then((value) => {
        known = Promise.resolve(value);
      });
      renewal = Promise.race([loaded, sleep(patienceMs, null, { ref: false })]);
    }
    await renewal;
    return known;
  };
}
