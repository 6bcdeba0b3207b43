import { ArchiveUnavailableError, isStoreOutage, messageOf, type Logger } from "@tripmate/platform";
import type { ErrorRequestHandler } from "express";
import { z } from "zod";
import { HttpProblem, sendProblem, tryLater } from "./problem.ts";

/** What Express and its body parser throw for a request that they cannot read. */
const Unreadable = z.object({
  status: z.int().min(400).max(499),
  type: z.string().optional(),
  limit: z.number().optional(),
});

const WARNING_INTERVAL_MS = 60_000;
const INTERNAL_ERROR = new HttpProblem(500, "internal_error", "The request failed.");

function asProblem(error: unknown): HttpProblem | null {
  if (error instanceof HttpProblem) return error;
  if (error instanceof ArchiveUnavailableError) {
    const detail = "The archive of ended runs is unavailable. Try again shortly.";
    return tryLater(503, "archive_unavailable", detail);
  }
  if (isStoreOutage(error)) {
    return tryLater(503, "store_unavailable", "Redis is unavailable. Try again shortly.");
  }
  if (error instanceof Error && error.name === "NewerFormatError") {
    return tryLater(503, "upgrade_in_progress", error.message);
  }
  if (error instanceof Error && error.name === "UnreadableError") {
    return new HttpProblem(409, "unreadable", error.message);
  }
  const { data } = Unreadable.safeParse(error);
  if (data?.type === "entity.too.large") {
    const detail = `body: is over the limit of ${(data.limit ?? 0) / 1024} KB`;
    return new HttpProblem(413, "body_too_large", detail);
  }
  if (data?.status === 415) {
    const detail =
      "body: must be in a known charset, such as UTF-8, and plain or compressed with gzip, deflate or br";
    return new HttpProblem(415, "unsupported_encoding", detail);
  }
  return data
    ? new HttpProblem(data.status, "invalid_request", "The request cannot be read.")
    : null;
}

/** The one place where errors become replies. */
export function answerErrors(log: Logger): ErrorRequestHandler {
  let warnedAt = 0;
  // oxlint-disable-next-line no-unused-vars -- Express counts the parameters.
  return (err: unknown, request, response, _next) => {
    const problem = asProblem(err);
    if (!problem) log.error({ err, method: request.method, path: request.path }, "request failed");
    // Where INFO is denied, this is the only sign of a full Redis.
    if (messageOf(err).startsWith("OOM") && Date.now() - warnedAt > WARNING_INTERVAL_MS) {
      warnedAt = Date.now();
      log.warn("Redis is full, and refused a write");
    }
    if (response.headersSent) response.end();
    else sendProblem(response, problem ?? INTERNAL_ERROR);
  };
}
