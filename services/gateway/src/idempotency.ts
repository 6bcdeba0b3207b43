import { HttpProblem } from "@tripmate/http";

const QUOTED = /^"(.+)"$/;

/** The standard sends the key in quotes, and most clients without. */
export function idempotencyKeyIn(headers: { "idempotency-key"?: string | undefined }) {
  return headers["idempotency-key"]?.replace(QUOTED, "$1");
}

export function keyReused(): HttpProblem {
  const detail = "This Idempotency-Key was used with another body.";
  return new HttpProblem(422, "idempotency_key_reused", detail);
}
