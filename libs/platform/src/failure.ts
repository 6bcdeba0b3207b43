/** What to do about a failure: try again with backoff, stop now, or wait at no cost in attempts. */
export type Remedy =
  | { kind: "retry" }
  | { kind: "give_up" }
  | { kind: "postpone"; delayMs: number };

/**
 * A failure whose cause is understood. The API shows `code` and `message`, so neither may hold
 * a secret or a prompt. Any other error is retried and reported as `internal_error`.
 */
export class Failure extends Error {
  override readonly name: string = "Failure";
  readonly code: string;
  readonly remedy: Remedy;

  constructor(code: string, message: string, remedy: Remedy, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.remedy = remedy;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The archive's database cannot serve now, so the same call may work later. */
export class ArchiveUnavailableError extends Error {
  override readonly name = "ArchiveUnavailableError";
}
