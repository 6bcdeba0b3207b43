// A final plan's read-only link. Its secret is part of the run, and so moves and ends with it.
import { randomBytes, timingSafeEqual } from "node:crypto";
import type { Change } from "@tripmate/engine";
import type { TripMeta, TripRun } from "./meta.ts";

const SECRET_BYTES = 20;
/** Hex, since messengers cut a final dash off a link. They also add a sentence's full stop to it. */
const TOKEN = /^[0-9a-f]{40}(?=\W*$)/;

export const secretIn = (token: string): string | null => TOKEN.exec(token)?.[0] ?? null;

/** Null if the run has a link already, or no final plan. */
export function shareRun(run: TripRun, now: number): Change<TripMeta> | null {
  if (run.status !== "completed" || run.meta.share) return null;
  const share = { secret: randomBytes(SECRET_BYTES).toString("hex"), createdAt: now };
  return { run: { ...run, meta: { ...run.meta, share } }, events: [] };
}

export function withdrawShare(run: TripRun): Change<TripMeta> | null {
  const { share, ...meta } = run.meta;
  return share ? { run: { ...run, meta }, events: [] } : null;
}

/** A run is deleted a little after its retention ends, but its link ends on time. */
export function isSharedWith({ meta, expiresAt }: TripRun, secret: string, now: number): boolean {
  if (!meta.share || (expiresAt !== null && expiresAt <= now)) return false;
  const [expected, given] = [Buffer.from(meta.share.secret), Buffer.from(secret)];
  return expected.length === given.length && timingSafeEqual(expected, given);
}
