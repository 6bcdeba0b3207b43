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

/** What the server said of one field of the request, as a sentence. */
export function fieldFaultOf(error: unknown, field: string): string | null {
  const faults = error instanceof TripMateError ? error.problem.errors : undefined;
  const fault = faults?.find(({ pointer }) => pointer.split("/")[1] === field);
  return fault ? `That ${fault.detail}.` : null;
}

export function describeError(error: unknown): string {
  // That is how fetch reports every failure of the network.
  if (error instanceof TypeError) return "TripMate cannot be reached. Check your connection.";
  return error instanceof Error ? error.message : String(error);
}
