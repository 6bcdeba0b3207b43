import { constants } from "node:os";

const STOP_SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"] as const;

/** `npm` passes on a Ctrl-C that the terminal has already delivered, so one can arrive twice. */
const ECHO_MS = 1_000;

/** The status that a shell gives to a process ended by `signal`. */
export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/** Resolves when this process is asked to stop. A second Ctrl-C ends it at once. */
export function stopRequested(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    let firstAt: number | undefined;
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => {
        firstAt ??= Date.now();
        if (signal === "SIGINT" && Date.now() - firstAt > ECHO_MS) process.exit(exitCodeOf(signal));
        resolve(signal);
      });
    }
  });
}
