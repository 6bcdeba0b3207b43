import { abortable } from "@tripmate/platform";

interface Flight<Value> {
  result: Promise<Value>;
  controller: AbortController;
  callers: number;
}

/** Identical calls in one process share their work, which stops only when all have given up. */
export class InFlight<Value> {
  readonly #flights = new Map<string, Flight<Value>>();

  async share(
    key: string,
    signal: AbortSignal,
    work: (signal: AbortSignal) => Promise<Value>,
  ): Promise<Value> {
    let flight = this.#flights.get(key);
    if (!flight) {
      const controller = new AbortController();
      flight = { result: work(controller.signal), controller, callers: 0 };
      this.#flights.set(key, flight);
    }
    flight.callers++;
    try {
      return await abortable(flight.result, signal);
    } finally {
      if (--flight.callers === 0) {
        this.#flights.delete(key);
        if (signal.aborted) flight.controller.abort();
      }
    }
  }
}
