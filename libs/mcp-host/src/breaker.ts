/** Remembers that a source is down, so that callers skip it instead of each waiting for it. */
export class Breaker {
  #outage: { problem: string; until: number } | undefined;
  readonly #trialMs: number;

  /** `trialMs` is the longest that one call can take. */
  constructor(trialMs: number) {
    this.#trialMs = trialMs;
  }

  /** Why the source may not be called now, if so. After the pause one caller gets to try it. */
  refusal(now: number): string | undefined {
    if (!this.#outage) return undefined;
    if (now < this.#outage.until) return this.#outage.problem;
    this.#outage.until = now + this.#trialMs;
    return undefined;
  }

  open(problem: string, until: number): void {
    this.#outage = { problem, until };
  }

  close(): void {
    this.#outage = undefined;
  }
}
