import { TripMateError } from "@tripmate/client/errors";

export const codeOf = (error: unknown) => (error instanceof TripMateError ? error.code : undefined);
export const statusOf = (error: unknown) => (error instanceof TripMateError ? error.status : 0);

/** Whether asking again would get the same answer. */
export function isRefusal(error: unknown): boolean {
  const status = statusOf(error);
  return status >= 400 && status < 500 && status !== 429;
}

/** For a deletion, whose reply may have been lost the first time. */
export function unlessGone(error: unknown): void {
  if (statusOf(error) !== 404) throw error;
}

export function describeError(error: unknown): string {
  // That is how fetch reports every failure of the network.
  if (error instanceof TypeError) return "TripMate cannot be reached. Check your connection.";
  return error instanceof Error ? error.message : String(error);
}
