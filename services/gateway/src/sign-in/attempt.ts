// A sign-in that is under way. Its browser holds it in a cookie, so any replica can finish it.
import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Attempt } from "./provider.ts";

export const ATTEMPT_MS = 15 * 60_000;

/** The approval whose review page to come back to. Nothing else can be asked for, so no other site can. */
export const ReviewId = z
  .string()
  .regex(/^\w{1,100}$/)
  .optional()
  .catch(undefined);

const random = () => randomBytes(32).toString("base64url");

/** The state names the page, so that even an attempt which has expired leads back there. */
export function newAttempt(review = ""): Attempt {
  return { state: `${random()}.${review}`, nonce: random(), verifier: random() };
}

export const reviewIn = (state: string) => ReviewId.parse(state.split(".")[1]);

export const packAttempt = ({ state, nonce, verifier }: Attempt) =>
  [state, nonce, verifier].join("~");

export function unpackAttempt(cookie = ""): Attempt | null {
  const [state, nonce, verifier] = cookie.split("~");
  return state && nonce && verifier ? { state, nonce, verifier } : null;
}
