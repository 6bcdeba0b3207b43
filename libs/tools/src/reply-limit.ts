import { z } from "zod";

/** What the SDK allows a stdio message, and so the limit for every transport. */
export const REPLY_MEGABYTES = 10;
/** Our own JSON-RPC error, given in place of a reply past the limit. It is outside MCP's range. */
export const TOO_LARGE_CODE = -31_413;

const TooLargeError = z.object({ code: z.literal(TOO_LARGE_CODE) });

export const isTooLarge = (error: unknown): boolean => TooLargeError.safeParse(error).success;
