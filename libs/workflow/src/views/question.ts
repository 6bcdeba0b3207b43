import type { RunQuestion } from "@tripmate/contracts";
import { deadlineOf } from "../approval-terms.ts";
import { iso } from "../iso.ts";
import type { QuestionRecord, TripRun } from "../meta.ts";

/** Never changes, whatever its run goes on to do. */
export function viewQuestion({ meta }: TripRun, question: QuestionRecord): RunQuestion {
  const { number, text, options } = question;
  return { number, text, options, expires_at: iso(deadlineOf(meta.options, question)) };
}
