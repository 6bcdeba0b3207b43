import type { Brief, Findings, Leg, Plan } from "@tripmate/contracts";

/** A plan and what it is held against. */
export interface Subject {
  plan: Omit<Plan, "checks">;
  brief: Brief;
  findings: Findings;
  /** The destinations by the names that the request gave. */
  requested: readonly string[];
  /** The journey, which takes time whether or not the flight agent ran. */
  legs: readonly Leg[];
  today: string;
  /** For an answer, whether it bears on the question. */
  answered?: boolean;
}

/** Null when the check does not apply. `passed` is what to say when there are no problems. */
export type Rule = (subject: Subject) => { problems: string[]; passed: string } | null;
