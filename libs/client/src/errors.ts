import type { Problem } from "@tripmate/contracts";

/** A reply that is not a success. Branch on `code`. */
export class TripMateError extends Error {
  override readonly name = "TripMateError";
  readonly status: number;
  readonly code: string;
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
    this.problem = problem;
  }
}
