import type { Endpoint } from "@tripmate/contracts";
import type { TripRun } from "@tripmate/workflow";

/** A receiver's answer, a mail server's, or why there is none. */
export type Reply =
  | { status: number; retryAfter: string | undefined }
  | { smtpStatus: number }
  | { error: string };

/** A webhook or a mail that is ready to go. */
export interface Outgoing {
  run: TripRun;
  /** Slots are shared out by it. */
  destination: URL;
  /** Null for a mail, and for the run's callback URL. */
  endpoint: Endpoint | null;
  send: () => Promise<Reply>;
}

/** The error of a notice that was out of date before it could be sent. That is nobody's fault. */
export const SUPERSEDED = "superseded";
