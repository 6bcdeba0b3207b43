import { Failure } from "@tripmate/platform";

/**
 * The signal of one attempt, which aborts with its job or at the time limit. The reason is always
 * the `Failure` to record. Call `clear` when the attempt is over.
 */
export function limitAttempt(jobSignal: AbortSignal, limitMs: number) {
  const attempt = new AbortController();

  function interrupt(): void {
    const remedy = { kind: "postpone", delayMs: 0 } as const;
    attempt.abort(new Failure("interrupted", "The step was interrupted.", remedy));
  }

  function timeOut(): void {
    const message = `The step did not end within ${limitMs / 1000} s (TRIPMATE_STEP_TIMEOUT_SECONDS).`;
    attempt.abort(new Failure("step_timed_out", message, { kind: "retry" }));
  }

  const timer = setTimeout(timeOut, limitMs);
  if (jobSignal.aborted) interrupt();
  jobSignal.addEventListener("abort", interrupt);
  return {
    signal: attempt.signal,
    clear: () => {
      clearTimeout(timer);
      jobSignal.removeEventListener("abort", interrupt);
    },
  };
}
