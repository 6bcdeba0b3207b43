import { useState } from "react";

/** Something that the user starts: whether it is under way, and why it last failed. */
export function useTask() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  function start(work: () => Promise<unknown>): void {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    void work()
      .catch(setError)
      .finally(() => setBusy(false));
  }

  return { busy, error, start, clearError: () => setError(undefined) };
}
