import { z } from "zod";

const ErrorStatus = z.int().min(400).max(599);
/** The SSE transport calls the status `code`. */
const HttpError = z.union([
  z.object({ status: ErrorStatus }).transform(({ status }) => status),
  z.object({ code: ErrorStatus }).transform(({ code }) => code),
]);
const RpcError = z.object({ code: z.int().negative() });

export function httpStatusOf(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  return HttpError.safeParse(error).data ?? httpStatusOf(error.cause);
}

/** JSON-RPC's errors have negative codes: the server is alive, and said no. */
export const isRpcError = (error: unknown): boolean => RpcError.safeParse(error).success;
