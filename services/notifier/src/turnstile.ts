/** One server may take this many of a notifier's slots, and one path on it a quarter of them. */
const PER_ORIGIN = 64;
const PER_PATH = 16;
const LONGEST_WAIT_MS = 60_000;

interface Receiver {
  /** When each request now in flight began, oldest first. */
  began: number[];
  /** The latest time given to a delivery that was turned away. */
  bookedUntil: number;
}

/** Keeps a receiver that hangs from taking every slot, so that it delays no other. */
export class Turnstile {
  readonly #receivers = new Map<string, Receiver>();

  /** Gives a way to leave, or the time at which to come back. */
  enter(url: URL, now: number): { leave: () => void } | { comeBackAt: number } {
    const limits = new Map([
      [url.origin + url.pathname, PER_PATH],
      [url.origin, PER_ORIGIN],
    ]);
    for (const [key, limit] of limits) {
      const receiver = this.#receivers.get(key);
      if (!receiver || receiver.began.length < limit) continue;
      // Those turned away are spread out at the pace that the receiver is showing.
      const pace = Math.ceil((now - (receiver.began[0] ?? now) + 1) / limit);
      receiver.bookedUntil = Math.min(
        Math.max(receiver.bookedUntil, now) + pace,
        now + LONGEST_WAIT_MS,
      );
      return { comeBackAt: receiver.bookedUntil };
    }

    const entered = [...limits.keys()].map((key) => {
      const receiver = this.#receivers.get(key) ?? { began: [], bookedUntil: now };
      receiver.began.push(now);
      this.#receivers.set(key, receiver);
      return { key, began: receiver.began };
    });
    const leave = () => {
      for (const { key, began } of entered) {
        began.splice(began.indexOf(now), 1);
        if (began.length === 0) this.#receivers.delete(key);
      }
    };
    return { leave };
  }
}
