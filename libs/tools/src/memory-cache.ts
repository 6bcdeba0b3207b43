const MOST_CHARACTERS = 2_000_000;
/** A server reached over HTTP can be upgraded while this process runs. */
const LIFETIME_MS = 10 * 60_000;

/** Answers from bundled data, too cheap to be worth a trip to Redis. The oldest go first. */
export class MemoryCache {
  readonly #entries = new Map<string, { json: string; expiresAt: number }>();
  #characters = 0;

  get(key: string): string | undefined {
    const entry = this.#entries.get(key);
    return entry && entry.expiresAt > Date.now() ? entry.json : undefined;
  }

  set(key: string, json: string): void {
    this.#remove(key);
    this.#entries.set(key, { json, expiresAt: Date.now() + LIFETIME_MS });
    this.#characters += key.length + json.length;
    for (const oldest of this.#entries.keys()) {
      if (this.#characters <= MOST_CHARACTERS) break;
      this.#remove(oldest);
    }
  }

  #remove(key: string): void {
    const entry = this.#entries.get(key);
    if (entry) this.#characters -= key.length + entry.json.length;
    this.#entries.delete(key);
  }
}
