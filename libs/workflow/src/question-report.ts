import type { TripState } from "@tripmate/contracts";
import { inRunTrace, type Updated } from "@tripmate/engine";
import type { Logger } from "@tripmate/platform";
import type { TripMeta } from "./meta.ts";

/** For an update by `answerQuestion` or `expireQuestion`: logs it, and traces the whole pause. */
export async function reportQuestion(
  log: Logger,
  updated: Updated<TripState, TripMeta> | null,
): Promise<void> {
  if (!updated?.changed) return;
  const { run } = updated.snapshot;
  const question = run.meta.questions.at(-1);
  if (!question) return;

  const { number, createdAt, answer } = question;
  const status = answer === undefined ? "expired" : "answered";
  const pause = {
    name: "await input",
    startTime: new Date(createdAt),
    attributes: { "tripmate.question.number": number, "tripmate.question.status": status },
  };
  await inRunTrace(run, pause, () => log.info({ number }, `question ${status}`));
}
