/** How many requests one notifier keeps open. */
export const SLOTS = 512;
/** A tenant may hold one slot for every three that are free, so some are left for a newcomer. */
const FREE_PER_HELD = 3;
/** Of one tenant's slots. Tenants are counted apart, since many may use the same service. */
const PER_ORIGIN = 64;
const PER_PATH = 16;
const FULL_POOL_WAIT_MS = 200;
const LONGEST_WAIT_MS = 60_000;

/** A tenant, one of its servers, or one path there. */
interface Holder {
  /** When each request now in flight began, oldest first. */
  began: number[];
  /** The latest time given to a delivery that was turned away. */
  bookedUntil: number;
}

/** Shares out the slots, so that neither a receiver that hangs nor a tenant with many takes all. */
export class Turnstile {
  readonly #holders = new Map<string, Holder>();
  #free = SLOTS;

  /** The time at which to come back, or null if the tenant has room in its share. */
  waitForShare(tenant: string, now: number): number | null {
    const comeBackAt = this.#book(tenant, this.#free / FREE_PER_HELD, now);
    return comeBackAt ?? (this.#free === 0 ? now + FULL_POOL_WAIT_MS : null);
  }

  /** Gives a way to leave, or the time at which to come back. */
  enter(tenant: string, url: URL, now: number): { leave: () => void } | { comeBackAt: number } {
    const origin = `${tenant} ${url.origin}`;
    const path = origin + url.pathname;
    const comeBackAt =
      this.#book(path, PER_PATH, now) ??
      this.#book(origin, PER_ORIGIN, now) ??
      this.waitForShare(tenant, now);
    if (comeBackAt !== null) return { comeBackAt };

    this.#free--;
    const entered = [path, origin, tenant].map((key) => {
      const holder = this.#holders.get(key) ?? { began: [], bookedUntil: now };
      holder.began.push(now);
      this.#holders.set(key, holder);
      return { key, began: holder.began };
    });
    const leave = () => {
      this.#free++;
      for (const { key, began } of entered) {
        began.splice(began.indexOf(now), 1);
        if (began.length === 0) this.#holders.delete(key);
      }
    };
    return { leave };
  }

  /** Null below the limit. Those turned away are spread out at the pace that the holder shows. */
  #book(key: string, limit: number, now: number): number | null {
    const holder = this.#holders.get(key);
    if (!holder || holder.began.length < limit) return null;
    const pace = Math.ceil((now - (holder.began[0] ?? now) + 1) / holder.began.length);
    holder.bookedUntil = Math.min(Math.max(holder.bookedUntil, now) + pace, now + LONGEST_WAIT_MS);
    return holder.bookedUntil;
  }
}
