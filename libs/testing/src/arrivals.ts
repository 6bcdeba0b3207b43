import { EventEmitter, once } from "node:events";

/** Lets a test wait for what a stand-in receives, whether that has come already or not. */
export class Arrivals {
  readonly #events = new EventEmitter().setMaxListeners(0);

  announce(): void {
    this.#events.emit("arrival");
  }

  /** Looks now, and again after each arrival, until `look` finds something. */
  async until<Found>(look: () => Found | undefined): Promise<Found> {
    for (;;) {
      const found = look();
      if (found) return found;
      await once(this.#events, "arrival");
    }
  }
}
